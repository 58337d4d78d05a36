import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace

import numpy as np
import pytest

from solve_shot.solvers import meaning
from solve_shot.solvers.crossword import entries
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.language import ENGLISH, LANGUAGES
from solve_shot.solvers.lexicon import built_in, custom, read_word_list
from solve_shot.solvers.meaning import model, table
from solve_shot.solvers.meaning.plainness import plainness

AXES = {"cat": 0, "dog": 0, "paw": 0, "bake": 1, "cake": 1, "print": 2, "the": 3, "berry": 4}


class AxisModel:
    """Stands in for the network: each word lies along its axis."""

    def __init__(self, folder):
        pass

    def embed(self, texts, label=None):
        return np.eye(8, dtype=np.float32)[[AXES[text] for text in texts]]


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    lexicon = custom(read_word_list("\n".join(AXES), ENGLISH), ENGLISH)
    monkeypatch.setattr(table, "built_in", lambda language: lexicon)
    monkeypatch.setattr(entries, "senses", lambda: [entries.Sense("n", ["cake"], [0], "food with berries", "")])
    monkeypatch.setattr(entries, "synonyms", lambda: [["paw", "print"]])
    monkeypatch.setenv("SOLVE_SHOT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv(meaning.MODEL_VARIABLE, raising=False)
    return tmp_path / "cache"


@pytest.fixture
def likeness(empty_cache, monkeypatch):
    monkeypatch.setattr(model, "Model", AxisModel)
    assert meaning.load() is None
    meaning.install()
    return lambda *texts: float(np.dot(*meaning.load().vectors(texts)))


def test_related_words_are_near(likeness):
    assert likeness("CAT", "dog") == pytest.approx(1)
    assert likeness("CAT", "CAKE") < 0.1


@pytest.mark.parametrize(("text", "stem"), [("CATS", "CAT"), ("BAKING", "BAKE"), ("BERRIES", "BERRY"), ("Cát!", "CAT")])
def test_a_form_borrows_from_its_stem(likeness, text, stem):
    assert likeness(text, stem) == pytest.approx(1)


def test_compounds_and_phrases_join_their_words(likeness):
    assert likeness("PAWPRINT", "paw-print") == pytest.approx(1)
    assert likeness("the cake", "cake") > 0.99


@pytest.mark.parametrize("text", ["", "ZZYZX", "猫", "A" * 500])
def test_unknown_text_is_near_nothing(likeness, text):
    assert likeness(text, text) == 0


def test_a_definition_draws_words_together(likeness):
    cake, berry, cat = meaning.load_associations().vectors(["CAKE", "BERRY", "CAT"])
    assert likeness("CAKE", "BERRY") < 0.1
    assert cake @ berry > cake @ cat


def test_install_works_once(likeness, monkeypatch):
    monkeypatch.setattr(model, "Model", None)
    meaning.install()
    assert likeness("CAT", "DOG") == pytest.approx(1)


def test_a_failed_download_names_the_remedies(empty_cache, monkeypatch):
    def offline(*args, **kwargs):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    with pytest.raises(InputError, match=r"could not be downloaded.*--setup.*SOLVE_SHOT_MODEL"):
        meaning.install()
    assert meaning.load() is None


def test_the_hub_is_told_nothing_of_the_user_and_is_not_asked_by_a_solve(tmp_path):
    heard = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            heard.append(f"{self.path} {self.headers}".lower())
            self.send_error(404)

        do_GET = do_HEAD  # noqa: N815

    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        Thread(target=hub.serve_forever, daemon=True).start()
        own = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_TOKEN": "hf_secret", "PATH": ""}
        own |= {"HF_HOME": str(tmp_path), "SOLVE_SHOT_CACHE": str(tmp_path)}

        def run(call):
            code = f"from solve_shot.solvers.meaning import *; print({call})"
            return subprocess.run([sys.executable, "-c", code], env=own, capture_output=True, text=True)

        assert (run("embed(['cat'])").stdout, heard) == ("None\n", [])
        assert "could not be downloaded" in run("embedder('')").stderr
        hub.shutdown()
    assert heard and all(model.REVISION in each and "secret" not in each and "agent/" not in each for each in heard)


def test_an_install_without_the_extra_is_told_how_to_add_it(empty_cache, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(InputError, match=r"lacks onnxruntime\. .*\[meaning\]"):
        meaning.install()
    assert meaning.load() is None


def test_a_named_folder_must_hold_the_model(empty_cache, monkeypatch, tmp_path):
    monkeypatch.setenv(meaning.MODEL_VARIABLE, str(tmp_path))
    with pytest.raises(InputError, match="lacks"):
        meaning.install()
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("junk")
    with pytest.raises(InputError, match="cannot be read"):
        meaning.install()


def test_a_cache_that_cannot_be_written_is_named(empty_cache, monkeypatch):
    monkeypatch.setattr(model, "Model", AxisModel)
    empty_cache.write_text("a file, where the folder should be")
    with pytest.raises(InputError, match="SOLVE_SHOT_CACHE"):
        meaning.install()


def test_solving_imports_no_model_code():
    heavy = {"huggingface_hub", "onnxruntime", "tokenizers", "symspellpy", "wordfreq"}
    code = "import sys, solve_shot.solvers.strands.solver as solver; solver.meaning.load(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert heavy.isdisjoint(loaded)


def test_the_real_model_knows_kinds():
    if not (meanings := meaning.load()):
        pytest.skip("the meaning model is not installed")
    violin, cello, turnip = meanings.vectors(["VIOLIN", "CELLO", "TURNIP"])
    assert violin @ cello > 0.3 > violin @ turnip


def test_the_real_associations_know_second_senses():
    if not (meanings := meaning.load_associations()):
        pytest.skip("the meaning model is not installed")
    bowling, pins, snip = meanings.vectors(["BOWLING", "PINS", "SNIP"])
    assert bowling @ pins > bowling @ snip + 0.1


@pytest.mark.parametrize("own_list", [False, True])
def test_things_are_plainer_than_ideas(own_list):
    lexicon = custom(read_word_list("spoon\nnotion\nzzyzx", ENGLISH), ENGLISH) if own_list else built_in()
    spoon, notion = plainness(lexicon)[[lexicon.find("SPOON"), lexicon.find("NOTION")]]
    assert spoon > notion + 3


def test_plainness_is_for_english():
    spanish = LANGUAGES["es"]
    assert not plainness(custom(read_word_list("pan", spanish), spanish)).any()


def test_the_runtimes_telemetry_is_off_before_it_is_imported(monkeypatch):
    seen = []
    runtime = SimpleNamespace(disable_telemetry_events=lambda: seen.append("disabled"))
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    monkeypatch.setattr(model, "import_module", lambda _: seen.append(os.environ["ORT_DISABLE_TELEMETRY"]) or runtime)
    assert model._runtime() is runtime
    assert seen == ["1", "disabled"]
