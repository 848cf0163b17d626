import numpy as np
import pytest
from django.core.management import CommandError, call_command

from inference import embeddings
from inference.embeddings import files
from inference.tests.fake_hub import FakeHub


def test_it_puts_both_languages_in_one_space(real_embeddings):
    vectors = embeddings.embed(["I can't sleep at night", "我晚上失眠", "my knee hurts", "", "long " * 5000])
    assert vectors.shape == (5, embeddings.DIMENSIONS)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-4)
    assert vectors[0] @ vectors[1] > 0.7 > 0.3 > vectors[0] @ vectors[2]


def test_it_gives_a_text_the_same_vector_in_any_company(real_embeddings):
    alone, padded = embeddings.embed(["my knee"])[0], embeddings.embed(["a far longer text " * 9, "my knee"])[1]
    assert alone @ padded > 0.99


def test_it_takes_a_ready_folder(real_embeddings, settings, tmp_path):
    (tmp_path / "mine").symlink_to(files.folder())
    settings.EMBEDDING_MODEL = str(tmp_path / "mine")
    assert (embeddings.status(), embeddings.model_name()) == ("ready", "mine")


def test_it_can_be_off():
    assert (embeddings.status(), embeddings.embed(["hello"])) == ("off", None)


def test_it_says_when_the_model_cannot_be_fetched(settings, tmp_path):
    settings.EMBEDDING_MODEL, settings.CACHE_DIR, settings.DATA_DIR = "", tmp_path, tmp_path
    assert (embeddings.status(), embeddings.embed(["hello"])) == ("preparing", None)
    with FakeHub() as hub:
        settings.HUB_URL = hub.url
        with pytest.raises(CommandError, match="HF_ENDPOINT"):
            call_command("fetch_embedding_model")
    assert (embeddings.status(), embeddings.embed(["hello"])) == ("unavailable", None)


def test_it_does_without_a_damaged_model(settings, tmp_path):
    settings.EMBEDDING_MODEL = str(tmp_path)
    for name in ("model.bin", files.TOKENIZER):
        (tmp_path / name).write_text("not a model")
    assert (embeddings.embed(["hello"]), embeddings.status()) == (None, "unavailable")
