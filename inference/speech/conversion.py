"""Turns Whisper's safetensors into an int8 CTranslate2 model, without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer


def write_whisper(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_text())
    generation = json.loads((source / "generation_config.json").read_text())
    model = WhisperSpec(
        *(config[f"{half}_{size}"] for half in ("encoder", "decoder") for size in ("layers", "attention_heads"))
    )
    with safe_open(source / "model.safetensors", framework="numpy") as file:
        weights = _Weights(file)
        _fill_encoder(model.encoder, weights)
        _fill_decoder(model.decoder, weights)
    model.config.suppress_ids = generation["suppress_tokens"]
    model.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    model.config.alignment_heads = generation["alignment_heads"]
    model.config.lang_ids = sorted(generation["lang_to_id"].values())
    ids = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    # Older tokenizers leave out the timestamps, which come last.
    timestamps = [f"<|{step * 0.02:.2f}|>" for step in range(config["vocab_size"] - len(ids))]
    model.register_vocabulary(sorted(ids, key=ids.__getitem__) + timestamps)
    model.validate()
    model.optimize(quantization="int8")
    target.mkdir(exist_ok=True)
    model.save(str(target))
    for name in ("tokenizer.json", "preprocessor_config.json"):
        shutil.copy(source / name, target)


class _Weights:
    def __init__(self, file: Any) -> None:
        self._file = file

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        if name.endswith("k_proj.bias"):  # Whisper's keys have none, but they are fused with parts that do.
            return np.zeros_like(self[name.replace("k_proj", "v_proj")])
        return np.asarray(self._file.get_tensor(f"model.{name}"), dtype=np.float32)

    def linear(self, layer: Any, *names: str) -> None:
        layer.weight = np.concatenate([self[f"{name}.weight"] for name in names])
        layer.bias = np.concatenate([self[f"{name}.bias"] for name in names])

    def norm(self, layer: Any, name: str) -> None:
        layer.gamma, layer.beta = self[f"{name}.weight"], self[f"{name}.bias"]


def _fill_encoder(encoder: Any, weights: _Weights) -> None:
    weights.linear(encoder.conv1, "encoder.conv1")
    weights.linear(encoder.conv2, "encoder.conv2")
    _fill_stack(encoder, weights, "encoder")


def _fill_decoder(decoder: Any, weights: _Weights) -> None:
    decoder.embeddings.weight = decoder.projection.weight = weights["decoder.embed_tokens.weight"]
    _fill_stack(decoder, weights, "decoder")
    for number, layer in enumerate(decoder.layer):
        prefix = f"decoder.layers.{number}.encoder_attn"
        weights.linear(layer.attention.linear[0], f"{prefix}.q_proj")
        weights.linear(layer.attention.linear[1], f"{prefix}.k_proj", f"{prefix}.v_proj")
        weights.linear(layer.attention.linear[2], f"{prefix}.out_proj")
        weights.norm(layer.attention.layer_norm, f"{prefix}_layer_norm")


def _fill_stack(stack: Any, weights: _Weights, name: str) -> None:
    stack.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
    weights.norm(stack.layer_norm, f"{name}.layer_norm")
    for number, layer in enumerate(stack.layer):
        prefix, attention = f"{name}.layers.{number}", layer.self_attention
        weights.linear(attention.linear[0], *(f"{prefix}.self_attn.{part}_proj" for part in "qkv"))
        weights.linear(attention.linear[1], f"{prefix}.self_attn.out_proj")
        weights.norm(attention.layer_norm, f"{prefix}.self_attn_layer_norm")
        weights.linear(layer.ffn.linear_0, f"{prefix}.fc1")
        weights.linear(layer.ffn.linear_1, f"{prefix}.fc2")
        weights.norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")
