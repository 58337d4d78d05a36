"""Runs SmolLM2-135M (Apache 2.0), a small language model, in numpy. It downloads 270 MB, and only tools use it."""

import json
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

REPOSITORY, REVISION = "HuggingFaceTB/SmolLM2-135M", "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"

Floats = NDArray[np.float32]
Memory = list[tuple[Floats, Floats]]  # each layer's keys and values for a prompt, by head and token


class LanguageModel:
    def __init__(self) -> None:
        config, tokenizer, weights = (
            Path(hf_hub_download(REPOSITORY, name, revision=REVISION))
            for name in ("config.json", "tokenizer.json", "model.safetensors")
        )
        self._config, self._weights = json.loads(config.read_bytes()), _tensors(weights)
        self.embeddings = self._weights["embed_tokens"]
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()

    def tokens(self, text: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(text).ids)

    def read(self, texts: NDArray[np.intp], prompt: Memory | None = None) -> tuple[Floats, Memory]:
        """The state after each row of tokens, and the first row as a prompt for others."""
        states, memory = self.embeddings[texts], []
        for number in range(self._config["num_hidden_layers"]):
            layer = f"layers.{number}"
            normed = self._normed(states, f"{layer}.input_layernorm")
            seen, remembered = self._attended(normed, f"{layer}.self_attn", prompt[number] if prompt else None)
            memory.append(remembered)
            states = states + seen
            normed = self._normed(states, f"{layer}.post_attention_layernorm")
            gate, up = (self._mapped(normed, f"{layer}.mlp.{name}_proj") for name in ("gate", "up"))
            states += self._mapped(gate * (1 + np.tanh(gate / 2)) / 2 * up, f"{layer}.mlp.down_proj")
        return self._normed(states[:, -1], "norm"), memory

    def chances(self, states: Floats) -> Floats:
        """The log chance of each token's coming next."""
        return _log_shares(states @ self.embeddings.T)

    def _attended(
        self, states: Floats, name: str, prompt: tuple[Floats, Floats] | None
    ) -> tuple[Floats, tuple[Floats, Floats]]:
        count, length, width = states.shape
        size, groups = width // self._config["num_attention_heads"], self._config["num_key_value_heads"]
        queries, keys, values = (
            self._mapped(states, f"{name}.{part}_proj")
            .reshape(count, length, groups, -1, size)
            .transpose(0, 2, 3, 1, 4)
            for part in "qkv"
        )
        earlier_keys, earlier_values = prompt or (keys[0, ..., :0, :], values[0, ..., :0, :])
        start = earlier_keys.shape[-2]
        queries, keys = self._turned(queries, start), self._turned(keys, start)
        own = np.where(np.tri(length, dtype=np.bool_), queries @ keys.mT, -np.inf)
        shares = np.exp(_log_shares(np.concatenate([queries @ earlier_keys.mT, own], axis=-1) / size**0.5))
        seen = shares[..., :start] @ earlier_values + shares[..., start:] @ values
        return self._mapped(seen.transpose(0, 3, 1, 2, 4).reshape(states.shape), f"{name}.o_proj"), (keys[0], values[0])

    def _turned(self, heads: Floats, start: int) -> Floats:
        """Rotary position embedding."""
        first, second = np.split(heads, 2, axis=-1)
        rates = float(self._config["rope_theta"]) ** -np.linspace(0, 1, first.shape[-1], endpoint=False)
        angles = np.outer(start + np.arange(heads.shape[-2]), rates).astype(np.float32)
        cos, sin = np.cos(angles), np.sin(angles)
        return np.concatenate([first * cos - second * sin, second * cos + first * sin], axis=-1)

    def _normed(self, states: Floats, name: str) -> Floats:
        spread = np.sqrt((states**2).mean(axis=-1, keepdims=True) + self._config["rms_norm_eps"])
        return np.asarray(states / spread * self._weights[name])

    def _mapped(self, states: Floats, name: str) -> Floats:
        return (states.reshape(-1, states.shape[-1]) @ self._weights[name].T).reshape(*states.shape[:-1], -1)


def _log_shares(merits: Floats) -> Floats:
    below_best = merits - merits.max(axis=-1, keepdims=True)
    return np.asarray(below_best - np.log(np.exp(below_best).sum(axis=-1, keepdims=True)))


def _tensors(path: Path) -> dict[str, Floats]:
    """From a safetensors file of bfloat16, which is the upper half of float32."""
    data = path.read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    halves = np.frombuffer(data, "<u2", offset=start)
    tensors = {}
    for name, place in json.loads(data[8:start]).items():
        if "shape" in place:
            first, last = place["data_offsets"]
            values = (halves[first // 2 : last // 2].astype(np.uint32) << 16).view(np.float32)
            tensors[name.removeprefix("model.").removesuffix(".weight")] = values.reshape(place["shape"])
    return tensors
