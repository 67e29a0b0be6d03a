"""Scripts that put no spaces between words, and others that are not Latin."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gensim_affect import TextRater
from gensim_affect.cli import main
from gensim_affect.sklearn import Word2VecTransformer
from gensim_affect.text import rating_scanner, tokenise

CHINESE = {"好": 0.5, "漂亮": 0.6, "舒服": 0.6, "可靠": 0.5, "糟糕": -0.7, "差": -0.6, "出差": 0, "失望": -0.7}
SEGMENTED = ["这家 酒店 的 房间 非常 舒服", "前台 的 服务 让 我们 很 失望"] * 10


@pytest.mark.parametrize(
    ("lexicon", "praise", "blame"),
    [
        (CHINESE, "房间很舒服", "早餐让人失望"),
        (CHINESE, "有点差。但是很漂亮", "房间不舒服"),
        (CHINESE, "iPhone好", ["服务", "糟糕"]),
        ({"ハッピー": 0.7, "最悪": -0.8}, "今日はハッピーです", "対応が最悪でした"),
        ({"อร่อย": 0.7, "แย่": -0.7}, "อาหารอร่อยมาก", "บริการแย่มาก"),
    ],
)
def test_a_lexicon_reaches_text_without_spaces(lexicon, praise, blame):
    assert TextRater(lexicon).fit([]).predict([praise, blame]).tolist() == ["positive", "negative"]


def test_the_longest_entry_wins_and_is_shown_whole():
    rater = TextRater(CHINESE).fit(["我去出差很失望"] * 5)
    assert rater.explain("我去出差很失望").word.tolist() == ["失望"]
    assert rater.rate_words()["count"]["失望"] == 5


def test_labels_teach_text_without_spaces():
    texts = [thing + verdict for thing in ("房间", "早餐", "服务", "位置") for verdict in ("让我满意", "实在难受")]
    rater = TextRater().fit(texts * 3, ["keep", "return"] * 12)
    assert rater.predict(["总体满意", "床很难受"]).tolist() == ["keep", "return"]


@pytest.mark.parametrize("text", ["很好", "Это ужасно", "سيء جدا", "बहुत अच्छा"])
def test_even_a_few_words_of_another_script_are_not_rated_as_english(text):
    with pytest.raises(ValueError, match="do not look English"):
        TextRater().fit([text])


def test_a_foreign_word_leaves_english_texts_english():
    assert TextRater().fit(["The 寿司 was wonderful", "👍"]).predict(["wonderful"]).tolist() == ["positive"]


@given(st.text("好酒店ですーอร่ยa1"))
def test_cutting_into_letters_loses_none(text):
    text = "好" + text
    assert "".join(rating_scanner([]).split(text)) == text


def test_word_vectors_need_segmented_text(tmp_path, capsys):
    unsegmented = [text.replace(" ", "") for text in SEGMENTED]
    assert tokenise(SEGMENTED[0]) == SEGMENTED[0].split()
    assert "舒服" in Word2VecTransformer(lexicon=None).fit(SEGMENTED).model_.wv
    with pytest.raises(ValueError, match="segment it first"):
        Word2VecTransformer(lexicon=None).fit(unsegmented)
    for texts, status in ((SEGMENTED, 0), (unsegmented, 1)):
        (tmp_path / "in.txt").write_text("\n".join(texts), encoding="utf-8")
        assert main(["train", str(tmp_path / "in.txt"), "-o", str(tmp_path / "out.kv"), "--lexicon", "none"]) == status
    assert "segment it first" in capsys.readouterr().err
