import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """No test reads or writes the user's cache, downloads or join code."""
    os.environ["TEXTLAB_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    for name in ("TEXTLAB_DATA", "TEXTLAB_JOIN_CODE"):
        os.environ.pop(name, None)
