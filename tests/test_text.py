import io
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gensim_affect import text
from gensim_affect.text import tokenise


@pytest.mark.parametrize(
    ("raw", "tokens"),
    [
        ("It wasn\u2019t 'GOOD'.<br /><br />2/10, New_York!", "it wasn't good 2 10 new_york"),
        ("Fun :) (really:) :-(. Loved😍it ❤\ufe0f", "fun :) really :-( loved 😍 it ❤"),
        (
            "A&amp;B &lt;3 <p class='x'>see https://a.b/c, me@x.org or x.com</p> @you #Too :'(",
            "a b <3 see or you too :'(",
        ),
        ("Cafe\u0301 schön, хорошо", "café schön хорошо"),
        ("फ़िल्म अच्छी थी।", "फ़िल्म अच्छी थी"),
    ],
)
def test_words_emoticons_and_emoji_are_tokens(raw, tokens):
    assert tokenise(raw) == tokens.split()


@given(st.lists(st.sampled_from(["Ab ", "c, ", " ", "\n", "d'e "]), max_size=30).map("".join), st.booleans())
def test_a_file_gives_its_lines_tokens_however_long_they_are(raw, ends_in_a_word):
    raw += "end" * ends_in_a_word
    with patch.object(text, "LONGEST_READ", 5):
        lines = "".join(text.tokenised_lines(io.StringIO(raw))).splitlines()
    assert [line.split() for line in lines] == [tokenise(line) for line in raw.splitlines()]


@given(st.text("ab :)é€😀<'.", max_size=30))
def test_a_tokenised_line_has_the_same_tokens(line):
    assert text.tokenised_line(line) == " ".join(tokenise(line))
