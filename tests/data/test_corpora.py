import hashlib
import io
import socket
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from sklearn.datasets import fetch_20newsgroups

from textlab import TextlabError, load_corpus
from textlab.data import corpora, fetching
from textlab.text.excerpts import excerpt, mask

MEMBERS = {
    "aclImdb/test/pos/0_10.txt": "Ótimo",
    "aclImdb/train/pos/10_9.txt": "Later",
    "aclImdb/train/pos/2_8.txt": "Fine<br />film",
    "aclImdb/train/neg/0_1.txt": "None",
    "aclImdb/train/unsup/0_0.txt": "No label",
    "aclImdb/README": "Not a review",
} | {
    f"20news-bydate-{split}/{group}/{n}": f"From: a\n\nAnn writes:\n> no\n{group} é {n}\n--\nBob"
    for split in ("train", "test")
    for group in ("sci.space", "alt.atheism")
    for n in (9, 10, 200, 31)
}


@pytest.fixture
def data(tmp_path, monkeypatch):
    """An empty data folder, and a small archive on a loopback server in place of the real one."""
    archive = tmp_path / "imdb.tar.gz"
    with tarfile.open(archive, "w:gz") as tar:
        for name, text in MEMBERS.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/{archive.name}"
        monkeypatch.setattr(fetching, "IMDB_URL", url)
        monkeypatch.setattr(fetching, "NEWSGROUPS_URLS", (url + ".refused", url))
        for name in ("IMDB_SHA256", "NEWSGROUPS_SHA256"):
            monkeypatch.setattr(fetching, name, hashlib.sha256(archive.read_bytes()).hexdigest())
        monkeypatch.setenv("TEXTLAB_DATA", str(tmp_path / "data"))
        yield tmp_path / "data"
        server.shutdown()


@pytest.mark.parametrize(
    ("name", "each"),
    [("demo", 8), ("demo-pt", 8), ("imdb-train", 12_500), ("rotten-tomatoes", 4_265)],
)
def test_the_corpora_that_need_no_download(name, each):
    corpus = load_corpus(name)
    assert list(corpus) == ["text", "label"]
    assert corpus.label.value_counts().tolist() == [each, each]


def test_a_changed_reviews_file_is_refused(monkeypatch):
    monkeypatch.setattr(corpora, "_REVIEWS_SHA256", "0" * 64)
    with pytest.raises(TextlabError, match="damaged"):
        load_corpus("imdb-train")


def test_fetch_keeps_the_labelled_reviews_in_order(data):
    with pytest.raises(TextlabError, match="textlab fetch imdb"):
        load_corpus("imdb")
    told = []
    fetching.fetch("imdb", told.append)
    assert load_corpus("imdb").to_numpy().tolist() == [
        ["None", "negative", "train"],
        ["Fine<br />film", "positive", "train"],
        ["Later", "positive", "train"],
        ["Ótimo", "positive", "test"],
    ]
    assert len(told) > 1 and told == sorted(told) and told[-1] == 1


@pytest.mark.parametrize(("name", "cause"), [("IMDB_SHA256", "hash"), ("IMDB_URL", "404")])
def test_a_failed_fetch_leaves_nothing(data, monkeypatch, name, cause):
    spoiled = "0" * 64 if name == "IMDB_SHA256" else fetching.IMDB_URL + ".gone"
    monkeypatch.setattr(fetching, name, spoiled)
    with pytest.raises(TextlabError, match=cause):
        fetching.fetch("imdb")
    assert not list(data.iterdir())


def test_newsgroups_are_scikit_learns_rows_even_if_one_host_refuses(data, tmp_path, monkeypatch):
    fetching.fetch("newsgroups")
    posts = load_corpus("newsgroups")
    monkeypatch.setattr(
        "sklearn.datasets._twenty_newsgroups._fetch_remote",
        lambda *args, **options: tmp_path / "imdb.tar.gz",
    )
    expected = []
    for split in ("train", "test"):
        theirs = fetch_20newsgroups(
            data_home=tmp_path / "sklearn", subset=split, remove=("headers", "footers", "quotes")
        )
        labels = [theirs.target_names[i] for i in theirs.target]
        expected += [[text, label, split] for text, label in zip(theirs.data, labels, strict=True)]
    assert posts.to_numpy().tolist() == expected
    assert len(posts) == 16 and not posts.text.str.contains("From|Ann|Bob").any()


def test_a_silent_host_times_out(data, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/news.tar.gz"
        monkeypatch.setattr(fetching, "NEWSGROUPS_URLS", (url,))
        monkeypatch.setattr(fetching, "TIMEOUT_SECONDS", 0.05)
        with pytest.raises(TextlabError, match="timed out"):
            fetching.fetch("newsgroups")


def test_a_damaged_download_says_how_to_mend_it(data):
    fetching.fetch("imdb").write_bytes(b"PAR1 cut short")
    with pytest.raises(TextlabError, match=r"damaged.*textlab fetch imdb"):
        load_corpus("imdb")


def test_explicit_words_are_masked_but_not_inside_innocent_ones():
    assert mask("A classic of grapes, and Shitty") == "A classic of grapes, and S•••••"


def test_an_excerpt_is_cut_between_words_around_a_place():
    text = " ".join(f"w{i}" for i in range(100))
    assert excerpt(text, 20, text.index("w50")) == "…w49 w50 w51 w52 w53…"
