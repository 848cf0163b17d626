"""A model hub on loopback, and a model small enough to build in a test."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
from gguf.vocab import bytes_to_unicode
from safetensors.numpy import save


class FakeHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repositories = {}
        self.ranges = []  # The first byte asked for by each download.
        self.breaks_at = None  # No byte from this one on is sent.
        self.damages = False
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        repository, _, name = self.path.removeprefix("/api/models").partition("?")[0][1:].partition("/resolve/abc/")
        if repository not in hub.repositories:
            return self.send_error(403)
        files = hub.repositories[repository]
        if not name:
            siblings = [
                {"rfilename": name, "size": len(content), "lfs": {"sha256": hashlib.sha256(content).hexdigest()}}
                for name, content in files.items()
            ]
            listing = json.dumps({"sha": "abc", "siblings": siblings}).encode()
            return self.send(200, listing, len(listing))
        hub.ranges.append(start := int(self.headers["Range"].removeprefix("bytes=").rstrip("-")))
        content = files[name][::-1] if hub.damages else files[name]
        return self.send(206, content[start : hub.breaks_at], len(content) - start)

    def send(self, status, content, length):
        self.send_response(status)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *args):
        pass


def tiny_model():
    """The files of a one-layer SmolLM3 with random weights."""
    vocabulary = {token: index for index, token in enumerate([*bytes_to_unicode().values(), "ab"])}
    added = [
        {"content": "<|im_start|>", "id": 257, "special": True},
        {"content": "<|im_end|>", "id": 258, "special": True},
    ]
    config = {
        **{"model_type": "smollm3", "hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 1},
        **{"num_attention_heads": 2, "num_key_value_heads": 2, "max_position_embeddings": 2048},
        **{"rms_norm_eps": 1e-6, "rope_theta": 10000.0, "bos_token_id": 257, "eos_token_id": 258},
    }
    matrices = [*(f"self_attn.{part}_proj" for part in "qkvo"), "mlp.gate_proj", "mlp.up_proj", "mlp.down_proj"]
    shapes = {f"layers.0.{name}": (64, 64) for name in matrices} | {"embed_tokens": (259, 64)}
    shapes |= dict.fromkeys(["norm", "layers.0.input_layernorm", "layers.0.post_attention_layernorm"], (64,))
    random = np.random.default_rng(0)
    weights = {f"model.{name}.weight": random.normal(size=shape).astype(np.float32) for name, shape in shapes.items()}
    # Only printable letters get a score, so that whatever the model writes is valid text.
    embeddings = weights["model.embed_tokens.weight"]
    embeddings[[index for index in range(259) if not 64 <= index < 90]] *= 0.001
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": json.dumps(
            {"model": {"vocab": vocabulary, "merges": ["a b"]}, "added_tokens": added}
        ).encode(),
        "model.safetensors": save(weights),
    }
