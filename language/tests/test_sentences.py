import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from language.script import detect_language, fold
from language.sentences import SentenceSplitter, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["It is 36.5 today. ", "Good!\n", "Really"],
        ["您好！", "他说：“很好。”", "是吗？"],
        ["Ask Dr. Wu, e.g. on Monday. ", "Then rest."],
        ["Tips:\n", "1. Walk.\n", "2. **Rest.** ", "Done."],
        ["It was 12. ", "Now it is 13."],
    ],
)
def test_it_splits_only_where_a_sentence_ends(sentences):
    assert split_sentences("".join(sentences)) == sentences


def test_it_lets_go_of_text_that_never_ends():
    assert len(SentenceSplitter().feed("字" * 5000)) == 4


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.text("ab1 .!。\n”*，", max_size=12)))
def test_it_loses_nothing_however_the_text_arrives(chunks):
    splitter = SentenceSplitter()
    pieces = [piece for chunk in chunks for piece in splitter.feed(chunk)] + splitter.flush()
    assert "".join(pieces) == "".join(chunks)
    assert all(pieces)


@pytest.mark.parametrize(
    ("text", "default", "language"),
    [
        ("我的BP有点高", "en", "zh"),
        ("What does 血压 mean in my report from the clinic?", "zh", "en"),
        ("bp 135/85", "zh", "zh"),
        ("ok", "en", "en"),
    ],
)
def test_it_finds_the_language_to_answer_in(text, default, language):
    assert detect_language(text, default=default) == language


def test_it_folds_width_case_and_script():
    assert fold("ＢＰ１２０，胸\u200b悶\ud800’") == "bp120,胸闷'"
