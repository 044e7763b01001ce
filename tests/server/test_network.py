import socket
from types import SimpleNamespace

import pytest

from textlab.errors import TextlabError
from textlab.server import network


def test_a_busy_port_is_an_error_or_is_passed_over():
    with socket.create_server((network.LOOPBACK, 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(TextlabError, match=f"^Port {port} is in use[^\n]*$"):
            network.listen(network.LOOPBACK, port)
        with network.listen(network.LOOPBACK, port, or_next=True) as other:
            assert other.getsockname()[1] > port


def test_wifi_comes_before_virtual_networks_and_nothing_is_sent(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth1": "169.254.3.3",
        "eth0": "10.0.0.5",
        "wlan0": "192.168.1.20",
        "unplugged": "10.9.9.9",
    }
    addresses = {
        name: [
            SimpleNamespace(family=socket.AF_INET6, address="fe80::1"),
            SimpleNamespace(family=socket.AF_INET, address=address),
        ]
        for name, address in interfaces.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in interfaces}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    monkeypatch.setattr("socket.socket", None)
    found = network.reachable_at(network.EVERYWHERE)
    assert found == ["192.168.1.20", "10.0.0.5", "172.17.0.1", "169.254.3.3"]
    assert network.reachable_at("10.0.0.5") == ["10.0.0.5"]
