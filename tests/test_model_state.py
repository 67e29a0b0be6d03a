"""A model stays right whatever is done to it between calls."""

import copy
import pickle
import tempfile
from pathlib import Path

import numpy as np
import pytest
from gensim.models.callbacks import CallbackAny2Vec
from gensim.models.word2vec import LineSentence
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from toy_corpora import MODES, SEEDS, reviews, tagged

from gensim_affect import Doc2Vec, FastText, GloVe, Word2Vec, evaluate, rate_words, specialise
from gensim_affect.affect.objectives import propagate
from gensim_affect.training.inference import text_batches

TEXTS = reviews(120)[0]
REVERSED = {word: -rating for word, rating in SEEDS.items()}
SMALL = {"vector_size": 10, "workers": 1, "epochs": 2, "min_count": 1}
KINDS = {
    "skip-gram": (Word2Vec, {"sg": 1}),
    "cbow-hs": (Word2Vec, {"hs": 1, "negative": 0}),
    "glove": (GloVe, {}),
    "fasttext": (FastText, {"sg": 1, "bucket": 5000}),
    **{mode: (Doc2Vec, MODES[mode]) for mode in ("dm", "concat", "ngrams")},
}
each_kind = pytest.mark.parametrize("name", KINDS)


def corpus_for(kind, texts):
    return tagged(texts) if issubclass(kind, Doc2Vec) else texts


def trained(name, lexicon=SEEDS):
    kind, options = KINDS[name]
    return kind(corpus_for(kind, TEXTS), lexicon=lexicon, relations=[("pos1", "pos2")], **SMALL, **options)


def train(model, texts=TEXTS[:30], **options):
    model.train(corpus_for(type(model), texts), total_examples=len(texts), epochs=1, **options)


def state_of(model):
    """Everything that is saved, but the log of events."""
    spare = copy.deepcopy(model)
    spare.lifecycle_events = None
    return pickle.dumps(pickle.loads(pickle.dumps(spare)))


class Fail(CallbackAny2Vec):
    def on_epoch_begin(self, model):
        raise OSError("no log file")


def fail_in_every_way(model):
    mistyped = LineSentence("mistyped.txt")
    calls = [
        lambda: model.train(mistyped, total_examples=5, epochs=3),
        lambda: model.train(corpus_file="mistyped.txt", total_examples=5, epochs=3),
        lambda: model.build_vocab(mistyped),
        lambda: model.build_vocab(mistyped, update=True),
        lambda: model.reapply(affect_weight=2, lexicon={"unheard": -1}),
        lambda: model.reapply(affect_weight=-1),
        lambda: train(model, callbacks=[Fail()]),
    ]
    if isinstance(model, Word2Vec):
        calls.append(lambda: model.train(mistyped, epochs=3, start_alpha=0.5))
    for call in calls:
        with pytest.raises((OSError, TypeError, ValueError)):
            call()


@each_kind
def test_a_call_that_fails_before_training_changes_nothing(name, monkeypatch):
    model = trained(name)
    before = state_of(model)
    fail_in_every_way(model)
    monkeypatch.setattr(propagate, "rate_all", lambda *_: 1 / 0)
    if model.retrofit:
        with pytest.raises(ZeroDivisionError):
            model.reapply(affect_weight=3, lexicon=REVERSED)
    assert state_of(model) == before


def normalise(wv):
    wv.unit_normalize_all()


def double(wv):
    wv.vectors *= 2


def pad(wv):
    if "<pad>" not in wv.key_to_index:
        wv.add_vectors(["<pad>"], np.zeros((1, wv.vector_size), np.float32))


def add(wv):
    wv[f"added{len(wv)}"] = np.ones(wv.vector_size, np.float32)


def sort(wv):
    wv.allocate_vecattrs()  # or gensim drops the words that were added
    wv.sort_by_descending_frequency()


def overwrite(wv):
    wv["topic1_1"] = np.linspace(-0.1, 0.1, wv.vector_size, dtype=np.float32)


EDITS = [normalise, double, pad, add, sort, overwrite]


@each_kind
@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_does_to_a_model_with_affect_what_it_does_to_a_plain_one(name, edit):
    model, plain = trained(name), trained(name, lexicon=None)
    for each in (model, plain):
        edit(each.wv)
    assert len(model.rate_words()) == len(model.wv) - (name == "concat")
    model.reapply(affect_weight=2)
    model.reapply(affect_weight=0)
    for each in (model, plain):
        train(each)
    assert model.wv.vectors == pytest.approx(plain.wv.vectors, abs=1e-4)


@pytest.mark.parametrize("name", ["skip-gram", "cbow-hs", "glove", "ngrams"])
def test_sorting_the_words_keeps_them_with_their_other_rows(name):
    model = trained(name)
    words, before = list(model.wv.index_to_key), model.rate_words().valence
    contexts = model.context_vectors.copy() if name == "glove" else None
    ngrams = model.network().trainer().ngrams if name == "ngrams" else None
    sort(model.wv)
    assert model.wv.index_to_key != words
    assert np.corrcoef(model.rate_words().valence[words], before)[0, 1] > 0.99
    rows = [model.wv.key_to_index[word] for word in words]
    if name == "glove":
        assert np.array_equal(model.context_vectors[rows], contexts)
    if ngrams:

        def found(index, order):
            (batch,) = text_batches(TEXTS[:9], {word: row for row, word in enumerate(order)})
            return np.stack(index.numbers(batch)[1:])

        assert np.array_equal(found(model.network().trainer().ngrams, model.wv.index_to_key), found(ngrams, words))


@each_kind
@pytest.mark.filterwarnings("ignore:invalid value")
def test_a_normalised_row_of_zeros_is_refused_and_spoils_no_other(name):
    model = trained(name)
    pad(model.wv)
    normalise(model.wv)
    before = model.wv.vectors.copy()
    for call in (model.reapply, model.rate_words, lambda: train(model)):
        with pytest.raises(ValueError, match="'<pad>' holds NaN"):
            call()
    assert np.array_equal(model.wv.vectors, before, equal_nan=True)


def test_vectors_with_added_words_work_everywhere():
    wv = trained("skip-gram", lexicon=None).wv
    pad(wv)
    add(wv)
    after = specialise(wv, SEEDS)
    assert not after["<pad>"].any()
    assert rate_words(wv, SEEDS)["count"].tolist()[-2:] == [0, 0]
    assert evaluate.neighbours_kept(wv, after, SEEDS).words["all"] == len(wv)


@pytest.mark.parametrize("name", ["dm", "concat", "ngrams"])
def test_a_padding_word_changes_no_inferred_vector(name):
    model = trained(name)
    before = model.infer_vectors(TEXTS[:5])
    pad(model.wv)
    assert np.array_equal(model.infer_vectors(TEXTS[:5]), before)


def test_a_new_lexicon_is_used_whole():
    model, other = trained("ngrams"), trained("ngrams")
    model.rate_documents(TEXTS[:5])
    model.lexicon = REVERSED
    other.reapply(lexicon=REVERSED)
    assert model.rate_documents(TEXTS[:5]).equals(other.rate_documents(TEXTS[:5]))
    assert model.rate_words().equals(other.rate_words())
    with pytest.raises(ValueError, match="matches no word"):
        model.lexicon = {"unheard": -1}
    other.reapply(lexicon=SEEDS)
    assert np.array_equal(other.dv.vectors, trained("ngrams").dv.vectors)


def test_a_lexicon_that_comes_later_gets_wordnet(news):
    model = Word2Vec(news, lexicon=None, **SMALL)
    model.lexicon = "auto"
    model.reapply()
    assert np.array_equal(model.wv.vectors, Word2Vec(news, **SMALL).wv.vectors)


def test_gensims_copy_of_pv_dm_infers_from_the_plain_vectors():
    stock, plain = trained("dm").to_gensim(), trained("dm", lexicon=None)
    assert np.array_equal(stock.wv.vectors, plain.wv.vectors)
    assert np.array_equal(stock.dv.vectors, plain.dv.vectors)


def test_a_file_can_add_documents_only_after_the_earlier_lines(write):
    lines = [" ".join(text) + "\n" for text in TEXTS]
    model = Doc2Vec(corpus_file=write("".join(lines[:40]).strip()), lexicon=SEEDS, **SMALL)
    before = state_of(model)
    for wrong in (lines[40:50], lines[40:], lines[:30]):
        with pytest.raises(ValueError, match="begins with the earlier lines"):
            model.build_vocab(corpus_file=write("".join(wrong)), update=True)
    assert state_of(model) == before
    model.build_vocab(corpus_file=write("".join(lines)), update=True)
    assert len(model.dv) == len(lines)


class Lives(RuleBasedStateMachine):
    """`model` has affect, fails, and is saved and loaded. `twin` trains and is edited alike, and has no lexicon."""

    @initialize(name=st.sampled_from(list(KINDS)))
    def start(self, name):
        self.model = trained(name)
        self.twin = trained(name, lexicon=None)

    @rule(start=st.integers(0, 100))
    def train(self, start):
        for each in (self.model, self.twin):
            train(each, TEXTS[start : start + 20])

    @rule(number=st.integers(0, 3))
    def update(self, number):
        texts = [[f"new{number}", *text] for text in TEXTS[:10]]
        for each in (self.model, self.twin):
            each.build_vocab(corpus_for(type(each), texts), update=True)

    @rule(edit=st.sampled_from(EDITS))
    def edit(self, edit):
        if not (edit is normalise and "<pad>" in self.twin.wv.key_to_index):  # gensim would divide by 0
            edit(self.model.wv)
            edit(self.twin.wv)
            self.model.wv.norms = self.twin.wv.norms = None

    @rule(weight=st.sampled_from([0, 0.5, 2]), lexicon=st.sampled_from([SEEDS, REVERSED]))
    def reapply(self, weight, lexicon):
        self.model.reapply(affect_weight=weight, lexicon=lexicon)

    @rule()
    def fail(self):
        fail_in_every_way(self.model)

    @rule(sep_limit=st.sampled_from([0, 10**9]))
    def save_and_load(self, sep_limit):
        with tempfile.TemporaryDirectory() as folder:
            self.model.save(Path(folder) / "model", sep_limit=sep_limit)
            self.model = type(self.model).load(Path(folder) / "model")

    @invariant()
    def equals_a_fresh_copy_and_hides_the_plain_vectors(self):
        fresh = pickle.loads(pickle.dumps(self.model))
        if isinstance(fresh, Doc2Vec):
            assert np.array_equal(self.model.infer_vectors(TEXTS[:3]), fresh.infer_vectors(TEXTS[:3]))
            assert self.model.rate_documents(TEXTS[:3]).equals(fresh.rate_documents(TEXTS[:3]))
        fresh.reapply(affect_weight=0)
        assert fresh.wv.index_to_key == self.twin.wv.index_to_key
        assert fresh.wv.vectors == pytest.approx(self.twin.wv.vectors, abs=1e-3)
        if isinstance(fresh, Doc2Vec):
            assert fresh.dv.vectors == pytest.approx(self.twin.dv.vectors, abs=1e-3)


TestLives = Lives.TestCase
TestLives.settings = settings(
    max_examples=12, stateful_step_count=8, phases=[Phase.generate]
)  # shrinking takes minutes
