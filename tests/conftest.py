import pytest

from solve_shot.vision.writing.tesseract_process import stop_spares


@pytest.fixture(scope="session", autouse=True)
def no_installed_word_lists(tmp_path_factory):
    """A list that the developer has installed for a game must not change its answers here."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SOLVE_SHOT_WORDS", str(tmp_path_factory.mktemp("words")))
        yield


@pytest.fixture
def empty_path(tmp_path, monkeypatch):
    """A folder that is all of PATH, with no Tesseract waiting from before it or left after it."""
    stop_spares()
    monkeypatch.setenv("PATH", str(tmp_path))
    yield tmp_path
    stop_spares()
