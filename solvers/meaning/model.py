"""Fetching and running the embedding model, all-MiniLM-L6-v2 (Apache 2.0)."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

import numpy as np
from tokenizers import Tokenizer
from tqdm import tqdm

from solve_shot.solvers.cache import Arrays, cached_arrays, forget, log
from solve_shot.solvers.errors import InputError
from solve_shot.solvers.meaning.folder import MODEL_VARIABLE
from solve_shot.solvers.meaning.vectors import Vectors, unit

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # pinned, since the solvers' weights are fitted to it
TOKENIZER = "tokenizer.json"
NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
BATCH = 256


class Model:
    """The model in this folder or, given none, from the Hugging Face hub."""

    def __init__(self, folder: Path | None, *, download: bool = True) -> None:
        onnxruntime = _runtime()
        tokenizer, network = _files_in(folder) if folder else _from_hub(download)
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # idle threads would burn CPU
        try:
            settings = Tokenizer.from_file(str(tokenizer))
            settings.padding = None
            self._tokenizer = settings.compile()
            self._session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # neither library has an exception class of its own
            raise InputError(
                f"The model in {tokenizer.parent} cannot be read. Delete it, and fetch it again."
            ) from error

    def embed(self, texts: Sequence[str], label: str | None = None) -> Vectors:
        """A unit vector for each text. Texts of equal length run together, so that none is padded."""
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        by_length = defaultdict(list)
        for place, ids in enumerate(tokens):
            by_length[len(ids)].append(place)
        batches = [places[at : at + BATCH] for places in by_length.values() for at in range(0, len(places), BATCH)]
        progress = tqdm(batches, label, unit="batch", mininterval=1) if label else batches
        vectors = np.concatenate([self._run([tokens[place] for place in batch]) for batch in progress])
        return unit(vectors[np.argsort(np.concatenate(batches))])

    def _run(self, tokens: list[list[int]]) -> Vectors:
        ids = np.array(tokens, np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        try:
            states = self._session.run(None, {port.name: given[port.name] for port in self._session.get_inputs()})[0]
            return np.asarray(np.einsum("btd->bd", states), np.float32)  # summed over each text's tokens
        except Exception as error:
            raise InputError(f"The model is no sentence embedder. Point {MODEL_VARIABLE} at {REPOSITORY}.") from error


def _runtime() -> ModuleType:
    """onnxruntime reports to its makers unless it is told not to before it is imported."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    runtime = import_module("onnxruntime")
    runtime.disable_telemetry_events()  # in case the host program had imported it already
    return runtime


def _files_in(folder: Path) -> tuple[Path, Path]:
    networks = [folder / name for name in NETWORKS if (folder / name).is_file()]
    if not networks or not (folder / TOKENIZER).is_file():
        raise InputError(
            f"{MODEL_VARIABLE} names {folder}, which lacks {TOKENIZER} or {NETWORKS[0]}. "
            f"Copy them there from {REPOSITORY}, or unset it to download them."
        )
    return folder / TOKENIZER, networks[0]


def _from_hub(download: bool) -> tuple[Path, Path]:
    """Where the hub's client keeps the files is remembered, so that a solve never even imports it."""
    name = f"model-files-{REVISION[:8]}"
    if download:
        log.info("Fetching %s (23 MB) for word meanings; this happens once.", REPOSITORY)
        forget(name)
    tokenizer, network = cached_arrays(name, _fetched if download else _not_fetched)["paths"].tolist()
    return Path(tokenizer), Path(network)


def _not_fetched() -> Arrays:
    raise InputError("The model of word meanings is not here. Run `solve-shot --setup`.")


def _fetched() -> Arrays:
    """The model is public, so the hub is told nothing of the user."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # it is read when the client is imported
    from huggingface_hub import hf_hub_download

    fetch = partial(hf_hub_download, REPOSITORY, revision=REVISION, token=False)
    try:
        return {"paths": np.array([fetch(TOKENIZER), fetch(NETWORKS[0])])}
    except Exception as error:  # the client passes on whatever its HTTP library raises
        raise InputError(
            f"{REPOSITORY} could not be downloaded from Hugging Face ({type(error).__name__}). Check the connection "
            f"and run `solve-shot --setup` again, or name a folder that holds it in {MODEL_VARIABLE}."
        ) from error
