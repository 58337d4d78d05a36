import pytest


@pytest.fixture(scope="session", autouse=True)
def no_installed_word_lists(tmp_path_factory):
    """A list that the developer has installed for a game must not change its answers here."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SOLVE_SHOT_WORDS", str(tmp_path_factory.mktemp("words")))
        yield
