"""Ports and addresses, found without sending anything."""

import errno
import socket
from ipaddress import IPv4Address, ip_address

import psutil

from textlab.errors import TextlabError
from textlab.i18n import _

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
PORTS_TO_TRY = 100

_BACKLOG = 2048
_VIRTUAL = (
    "br-",
    "bridge",
    "docker",
    "tailscale",
    "tun",
    "utun",
    "vbox",
    "veth",
    "vir",
    "vm",
    "wg",
)


def listen(address: str, port: int, or_next: bool = False) -> socket.socket:
    """A socket that listens on `port`, or if asked on the first free port from there."""
    for candidate in range(port, min(port + (PORTS_TO_TRY if or_next else 1), 2**16)):
        try:
            if not psutil.LINUX:
                # Elsewhere a loopback and a wildcard listener can share a port unnoticed.
                for other in {LOOPBACK, EVERYWHERE} - {address}:
                    _try_binding(other, candidate)
            return socket.create_server((address, candidate), backlog=_BACKLOG)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                message = _("This computer has no IPv4 address {address}.", address=address)
                raise TextlabError(message) from error
    raise TextlabError(
        _("Port {port} is in use or reserved. Choose another with --port.", port=str(port))
    )


def _try_binding(address: str, port: int) -> None:
    with socket.socket() as trial:
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, psutil.POSIX)
        trial.bind((address, port))


def is_loopback(host: str) -> bool:
    """Whether a name or address can only mean this computer."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def reachable_at(listening: str) -> list[str]:
    """The addresses that lead to a listener, the one that a class most likely shares first."""
    if listening not in (EVERYWHERE, "::"):
        return [listening]
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower(), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]

    def unlikeliness(interface: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, address = interface
        return address.is_link_local, name.startswith(_VIRTUAL), not name.startswith(("wl", "wi"))

    ranked = sorted(found, key=unlikeliness)
    return [str(address) for _name, address in ranked if not address.is_loopback]
