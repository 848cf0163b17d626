"""Turns a BERT sentence encoder's safetensors into an int8 CTranslate2 model, without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec
from ctranslate2.specs.common_spec import EmbeddingsMerge
from safetensors import safe_open

from inference.embeddings.files import TOKENIZER


def write_encoder(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_text())
    encoder = TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    with safe_open(source / "model.safetensors", framework="numpy") as weights:
        _fill(encoder, weights)
    model = TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    model.register_vocabulary([""] * config["vocab_size"])
    model.validate()
    model.optimize(quantization="int8")
    target.mkdir(exist_ok=True)
    model.save(str(target))
    # The encoder is given ids, and the names of a quarter of a million tokens would only take up memory.
    (target / "vocabulary.json").write_text(json.dumps(["<s>", "<pad>", "</s>", "<unk>"]))
    shutil.copy(source / TOKENIZER, target)


def _fill(encoder: Any, weights: Any) -> None:
    def linear(layer: Any, *names: str) -> None:
        layer.weight = np.concatenate([weights.get_tensor(f"{name}.weight") for name in names])
        layer.bias = np.concatenate([weights.get_tensor(f"{name}.bias") for name in names])

    def norm(layer: Any, name: str) -> None:
        layer.gamma, layer.beta = weights.get_tensor(f"{name}.weight"), weights.get_tensor(f"{name}.bias")

    encoder.embeddings[0].weight = weights.get_tensor("embeddings.word_embeddings.weight")
    encoder.embeddings[1].weight = weights.get_tensor("embeddings.token_type_embeddings.weight")
    encoder.position_encodings.encodings = weights.get_tensor("embeddings.position_embeddings.weight")
    norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        prefix, attention = f"encoder.layer.{number}", layer.self_attention
        linear(attention.linear[0], *(f"{prefix}.attention.self.{part}" for part in ("query", "key", "value")))
        linear(attention.linear[1], f"{prefix}.attention.output.dense")
        norm(attention.layer_norm, f"{prefix}.attention.output.LayerNorm")
        linear(layer.ffn.linear_0, f"{prefix}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{prefix}.output.dense")
        norm(layer.ffn.layer_norm, f"{prefix}.output.LayerNorm")
