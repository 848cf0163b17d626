"""Writes a SmolLM model's safetensors as a 4-bit GGUF file for llama.cpp."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
import numpy as np
from gguf import GGMLQuantizationType as Type
from numpy.typing import NDArray
from safetensors import safe_open

# The hub's model type -> llama.cpp's architecture and pre-tokenizer.
_FAMILIES = {"llama": (gguf.MODEL_ARCH.LLAMA, "smollm"), "smollm3": (gguf.MODEL_ARCH.SMOLLM3, "smaug-bpe")}
_KEPT_AT_8_BITS = {"embed_tokens", "lm_head", "k_proj", "v_proj"}
_ROWS_AT_ONCE = 1024


def write_gguf(folder: Path, target: Path, *, on_progress: Callable[[float], None]) -> None:
    config = json.loads((folder / "config.json").read_bytes())
    architecture, pre_tokenizer = _FAMILIES[config["model_type"]]
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    _add_vocabulary(writer, folder, pre_tokenizer)

    # The table of tensors goes first, so that each can then be converted and written alone.
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    plan = []
    for shard in sorted(folder.glob("model*.safetensors")):
        with safe_open(shard, framework="numpy") as tensors:
            for name in tensors.keys():  # noqa: SIM118
                shape, part = tensors.get_slice(name).get_shape(), name.split(".")[-2]
                kind = Type.F32 if len(shape) == 1 else Type.Q8_0 if part in _KEPT_AT_8_BITS else Type.Q4_0
                size = math.prod(gguf.quant_shape_to_byte_shape(shape, kind))
                stored = names.get_name(name, try_suffixes=(".weight",)) or name
                writer.add_tensor_info(stored, shape, np.dtype(np.float32), size, raw_dtype=kind)
                plan.append((shard, name, kind, heads.get(part)))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()

    for done, (shard, name, kind, rotary_heads) in enumerate(plan):
        on_progress(done / len(plan))
        with safe_open(shard, framework="numpy") as tensors:
            weight = tensors.get_tensor(name)
        if rotary_heads:
            weight = _interleave_rotary(weight, rotary_heads)
        blocks = np.split(weight, range(_ROWS_AT_ONCE, len(weight), _ROWS_AT_ONCE))
        writer.write_tensor_data(np.concatenate([gguf.quantize(block.astype(np.float32), kind) for block in blocks]))
    writer.close()


def _interleave_rotary(weight: NDArray[Any], heads: int) -> NDArray[Any]:
    """Reorder each head's rows from two halves to the adjacent pairs that llama.cpp rotates."""
    return weight.reshape(heads, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)


def _add_vocabulary(writer: gguf.GGUFWriter, folder: Path, pre_tokenizer: str) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"]
    types = dict.fromkeys(ids, gguf.TokenType.NORMAL)
    for added in tokenizer["added_tokens"]:
        ids[added["content"]] = added["id"]
        types[added["content"]] = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre_tokenizer)
    writer.add_token_list(tokens)
    writer.add_token_types([types[token] for token in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)
