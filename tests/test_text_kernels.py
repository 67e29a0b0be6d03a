"""The kernels behind TextRater, against plain Python."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gensim_affect.kernels.contexts import Context, Role, Rules, match_phrases
from gensim_affect.kernels.edits import EditIndex
from gensim_affect.kernels.scanner import PUNCTUATION, Numbering, replace_addresses
from gensim_affect.text import ADDRESS, rating_scanner

WORDS = st.text("abé", min_size=1, max_size=5)


def one_edit_after_the_first_letter(word):
    cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    edits = {head + tail[1:] for head, tail in cuts} | {head + tail[1::-1] + tail[2:] for head, tail in cuts}
    edits |= {head + letter + tail[skip:] for head, tail in cuts for letter in "abé" for skip in (0, 1)}
    return edits - {word}


@given(st.sets(WORDS, max_size=60), WORDS)
def test_the_edit_index_finds_what_trying_every_edit_finds(entries, word):
    assert sorted(EditIndex(entries).near(word)) == sorted(entries & one_edit_after_the_first_letter(word))


@given(st.lists(st.lists(st.integers(0, 2), max_size=8), max_size=4), st.data())
def test_the_longest_phrase_wins_and_none_crosses_texts(texts, data):
    phrases = data.draw(st.lists(st.lists(st.integers(0, 2), min_size=2, max_size=4).map(tuple), unique=True))
    trie = {}
    for number, phrase in enumerate(phrases):
        node = trie
        for word in phrase:
            node = node.setdefault(word, {})
        node[None] = 10 + number
    expected = []
    for rest in texts:
        while rest:
            longest = max((phrase for phrase in phrases if tuple(rest[: len(phrase)]) == phrase), key=len, default=())
            expected += [10 + phrases.index(longest)] + [-1] * (len(longest) - 1) if longest else rest[:1]
            rest = rest[len(longest) or 1 :]
    words = np.array([word for text in texts for word in text], np.int32)
    assert match_phrases(words, np.cumsum(list(map(len, texts)), dtype=np.int32), trie).tolist() == expected


def is_reached(roles, at, cue, reach, stops):
    for before in range(at - 1, max(at - reach, 0) - 1, -1):
        if roles[before] == cue:
            return not stops(roles[at])
        if stops(roles[before]):
            break
    return False


@given(st.lists(st.lists(st.sampled_from([Role.PLAIN] * 6 + list(Role)), max_size=12), max_size=3))
def test_cues_reach_as_far_as_their_clause_and_text_allow(texts):
    roles = np.array([role for text in texts for role in text], np.uint8)
    ends = np.cumsum(list(map(len, texts)), dtype=np.int32)
    constants = dict.fromkeys(["faint", "lone_negator", "negated_praise", "negated_blame", "mild", "smoothing"], 0.5)
    rules = Rules((4, 3, 2, 5), np.ones((2, 2 * max(Context))), **constants)
    terms, ratings = np.arange(len(roles), dtype=np.int32), (roles == Role.PLAIN).astype(np.float32)
    contexts = rules.apply(terms, ends, terms < 0, roles, ratings, True, False)[0].tolist()
    places = [(text, at) for text in texts for at in range(len(text))]
    for context, (text, at) in zip(contexts, places, strict=True):
        is_negated = text[at] != Role.NEGATOR and is_reached(text, at, Role.NEGATOR, 4, lambda r: r >= Role.CONTRAST)
        is_imagined = is_reached(text, at, Role.HYPOTHETICAL, 5, lambda r: r >= Role.COMMA or r == Role.CONTRAST)
        closing = next((role for role in text[at:] if role >= Role.FULL_STOP), None)
        assert bool(context & Context.NEGATED) == is_negated
        assert bool(context & Context.IMAGINED) == is_imagined
        assert bool(context & Context.ASKED) == (closing == Role.QUESTION)


@given(st.text() | st.text(":-()'#@.!aB3 \n😀\u0301"))
def test_spans_cut_the_tokens_out_of_the_text_in_order(text):
    spans = []
    tokens = rating_scanner([":-)", ":(", "a.b", "("]).split(text, spans=spans)
    bounds = [bound for span in spans for bound in span]
    assert bounds == sorted(bounds)
    assert all(token in (text[start:end], *PUNCTUATION) for token, (start, end) in zip(tokens, spans, strict=True))


@given(st.lists(st.text(":-()'#.aB \n😀é") | st.lists(st.sampled_from(["a", "B", ",", 7]))))
def test_numbering_gives_back_the_tokens_of_strings_and_of_lists(texts):
    scanner = rating_scanner([":-)"])
    numbering = Numbering()
    expected = []
    for text in texts:
        if isinstance(text, str):
            numbering.add_string(text, scanner)
        else:
            numbering.add_tokens(text)
        expected += scanner.split(text) if isinstance(text, str) else text
        assert numbering.ends[-1] == len(expected)
    assert [numbering.tokens[number] for number in numbering.numbers] == expected
    assert numbering.tokens == list(dict.fromkeys(expected))


def test_numbering_keeps_apart_more_words_than_it_has_slots():
    words = [f"w{number}" for number in range(50_000)]
    numbering = Numbering()
    numbering.add_string(" ".join(words * 2), rating_scanner([]))
    assert list(numbering.numbers) == [*range(len(words))] * 2


@given(st.lists(st.sampled_from(["a", "www", ".", "com", "ly/", "@", "http", "://", " ", "\n", "-", "_"])).map("".join))
def test_the_quick_search_misses_no_address(text):
    assert replace_addresses(text, ADDRESS) == ADDRESS.sub(" ", text)
