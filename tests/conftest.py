import os

import numba  # noqa: F401  Once it is loaded, the compiled loops do even the smallest work.
import pytest
from hypothesis import settings

from textlab.errors import TextlabError
from textlab.vectors.sentences import download

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """No test reads or writes the user's cache, downloads or join code.

    An empty folder stands in for the sentence model, so tests neither see it nor download it.
    Gives the folder that the user had named for it, or "".
    """
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    os.environ["TEXTLAB_CACHE"] = str(shared / "cache")
    for name in ("TEXTLAB_DATA", "TEXTLAB_JOIN_CODE"):
        os.environ.pop(name, None)
    named = os.environ.get(download.FOLDER_VARIABLE, "")
    os.environ[download.FOLDER_VARIABLE] = str(tmp_path_factory.mktemp("no-sentence-model"))
    return named


@pytest.fixture(scope="session")
def sentence_model_folder(own_folders):
    """Where the sentence model is, after downloading it as a user would."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(download.FOLDER_VARIABLE, own_folders)
        try:
            return download.locate()
        except TextlabError as error:
            if os.environ.get("TEXTLAB_REQUIRE_MODEL") == "1":
                raise
            pytest.skip(f"The sentence model is needed. {error}")


@pytest.fixture
def sentence_model(sentence_model_folder, monkeypatch):
    """Makes the sentence model available to one test, and to the processes that it starts."""
    monkeypatch.setenv(download.FOLDER_VARIABLE, str(sentence_model_folder))
    return sentence_model_folder
