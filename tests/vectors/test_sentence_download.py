"""The download, from a hub on the loopback address that serves two small files."""

import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import constants

from textlab import SentenceEncoder, TextlabError
from textlab.commands.fetch import ensure_sentence_model, fetch
from textlab.vectors.sentences import download

FILES = {download.TOKENIZER: b"{}", download.WEIGHTS: b"weights" * 1000}


@pytest.fixture
def hub(tmp_path, monkeypatch):
    state = SimpleNamespace(requests=[], status=200, spoil=lambda content: content)

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            state.requests.append(self.path)
            content = FILES.get(self.path.rpartition("/")[2], b"")
            self.send_response(state.status if content else 404)
            self.send_header("X-Repo-Commit", download.REVISION)
            self.send_header("ETag", hashlib.sha256(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            return content

        def do_GET(self):
            content = self.do_HEAD()
            self.wfile.write(state.spoil(content) if len(content) > 2 else content)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        hashes = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}
        monkeypatch.setattr(download, "SHA256", hashes)
        monkeypatch.delenv(download.FOLDER_VARIABLE)
        yield state
        server.shutdown()


def test_the_pinned_revision_is_fetched_once_with_progress(hub):
    assert not download.is_available() and not hub.requests
    told = []
    folder = download.fetch(told.append)
    assert {name: (folder / name).read_bytes() for name in FILES} == FILES
    assert len(told) > 2 and told == sorted(told) and told[-1] == 1
    assert all(download.REVISION in path for path in hub.requests)
    hub.requests.clear()
    assert download.is_available() and download.locate() == download.fetch() == folder
    assert not hub.requests


def test_an_interrupted_download_is_not_taken_for_the_model(hub):
    def cancel(fraction):
        if fraction:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        download.fetch(cancel)
    assert not download.is_available()
    assert (download.fetch() / download.WEIGHTS).read_bytes() == FILES[download.WEIGHTS]


def test_only_the_parts_of_its_own_killed_downloads_are_deleted(hub):
    blobs = download.fetch().parents[1] / "blobs"
    for name in (download.SHA256[download.WEIGHTS], "another-file"):
        (blobs / f"{name}.425c58ab.incomplete").touch()
    download.fetch()
    assert [part.name for part in blobs.glob("*.incomplete")] == [
        "another-file.425c58ab.incomplete"
    ]
    assert download.is_available()


def test_wrong_bytes_are_deleted(hub):
    hub.spoil = bytes.upper
    with pytest.raises(TextlabError, match="hash"):
        download.fetch()
    assert not download.is_available()


def test_fetch_mends_a_damaged_file(hub, capsys):
    weights = download.fetch() / download.WEIGHTS
    weights.write_bytes(b"cut")
    with pytest.raises(TextlabError, match=r"damaged.*textlab fetch sentence-model"):
        SentenceEncoder().transform(["a text"])
    fetch("sentence-model")
    assert weights.read_bytes() == FILES[download.WEIGHTS]
    assert capsys.readouterr().out == f"{weights.parent}\n"


def test_a_command_goes_on_without_the_model_and_says_why(hub, capsys):
    hub.status = 403
    assert not ensure_sentence_model()
    assert "Could not download the sentence model" in capsys.readouterr().err
    hub.status = 200
    assert ensure_sentence_model() and download.is_available()


def test_without_a_network_there_are_no_retries(hub, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        template = f"http://127.0.0.1:{deaf.getsockname()[1]}/{{filename}}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr("huggingface_hub.hf_hub_download", pytest.fail)
        with pytest.raises(TextlabError, match="Could not download"):
            download.fetch()


def test_a_folder_of_the_users_replaces_the_hub(hub, tmp_path, monkeypatch):
    with pytest.raises(TextlabError, match=r"must hold tokenizer\.json, model\.safetensors"):
        SentenceEncoder(tmp_path / "mine").transform(["a text"])
    monkeypatch.setenv(download.FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(TextlabError, match="must hold"):
        download.fetch()
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    assert download.fetch() == tmp_path and not hub.requests
