"""The default objective, on every model."""

import io
import pickle

import numpy as np
import pytest
from gensim.models.callbacks import CallbackAny2Vec
from toy_corpora import MODES, NEGATIVE, POSITIVE, SEEDS, reviews, tagged

from gensim_affect import Doc2Vec, GloVe, Lexicon, Word2Vec

TEXTS, _ = reviews()
SMALL = {"vector_size": 20, "workers": 1}
UNSEEN = [word for word in POSITIVE + NEGATIVE if word not in SEEDS]
MODELS = {
    "sg": lambda texts, **options: Word2Vec(texts, sg=1, sample=0, **SMALL | options),
    "cbow": lambda texts, **options: Word2Vec(texts, sample=0, **SMALL | options),
    "hs": lambda texts, **options: Word2Vec(texts, sg=1, hs=1, negative=0, sample=0, **SMALL | options),
    "glove": lambda texts, **options: GloVe(texts, **SMALL | options),
    "dm": lambda texts, **options: Doc2Vec(tagged(texts), sample=0, **SMALL | options),
}
each_model = pytest.mark.parametrize("name", MODELS)


def train_more(model, texts=TEXTS[:300]):
    model.train(tagged(texts) if isinstance(model, Doc2Vec) else texts, total_examples=len(texts), epochs=1)


def sign_gap(wv):
    """How much nearer unrated words are to those of their own sign than to the others."""
    unit, signs = wv.vectors_for_all(UNSEEN).get_normed_vectors(), np.array([word in POSITIVE for word in UNSEEN])
    cosines = unit @ unit.T
    return cosines[signs[:, None] == signs].mean() - cosines[signs[:, None] != signs].mean()


@each_model
def test_twenty_seeds_rate_and_part_the_other_words(name):
    plain, model = (MODELS[name](TEXTS, lexicon=lexicon) for lexicon in (None, SEEDS))
    assert (model.objective, model.relations, model.wv.vectors.shape) == ("propagate", None, plain.wv.vectors.shape)
    assert np.mean((model.rate_words().valence[UNSEEN] > 0) == np.isin(UNSEEN, POSITIVE)) > 0.9
    assert sign_gap(model.wv) > sign_gap(plain.wv)


@pytest.mark.parametrize("mode", MODES)
def test_every_architecture_of_doc2vec_rates_words_and_documents(mode):
    plain, model = (Doc2Vec(tagged(TEXTS), lexicon=x, sample=0, **SMALL, **MODES[mode]) for x in (None, SEEDS))
    least = 0.6 if mode == "dbow-hs" else 0.7  # there a word is known only by its path, which it shares with others
    assert np.mean((model.rate_words().valence[UNSEEN] > 0) == np.isin(UNSEEN, POSITIVE)) > least
    assert np.array_equal(model.dv.vectors[:, :-1], plain.dv.vectors[:, :-1])
    inferred = model.infer_vectors(TEXTS[:50])
    assert np.array_equal(inferred[:, :-1], plain.infer_vectors(TEXTS[:50])[:, :-1])
    signs = np.sign([sum(SEEDS.get(word, 0) for word in text) for text in TEXTS[:50]])
    assert np.array_equal(np.sign(inferred[signs != 0, -1]), signs[signs != 0])
    assert np.array_equal(np.sign(inferred[:, -1]), np.sign(model.dv.vectors[:50, -1]))
    assert np.array_equal(model.wv.vectors, plain.wv.vectors) == bool(model.sg and not model.dbow_words)


@pytest.mark.parametrize("name", ["sg", "cbow", "glove", "dm"])
def test_english_defaults_part_good_from_bad(news, name):
    wv = MODELS[name](news + [["the", "film", "was", word] for word in ("good", "bad", "best", "worst")] * 200).wv
    assert "bad" not in dict(wv.most_similar("good", topn=100))
    assert "worst" not in dict(wv.most_similar("best", topn=100))
    assert wv["good"][-1] > 0 > wv["bad"][-1]


def test_one_weight_trades_affect_against_the_plain_vectors():
    plain = MODELS["sg"](TEXTS, lexicon=None).wv
    sweep = [MODELS["sg"](TEXTS, lexicon=SEEDS, affect_weight=weight).wv for weight in (0, 0.3, 1, 3, 100)]
    assert np.array_equal(sweep[0].vectors, plain.vectors)
    assert (np.diff([np.linalg.norm(wv.vectors - plain.vectors) for wv in sweep]) > 0).all()
    assert (np.diff([sign_gap(wv) for wv in sweep[1:]]) > 0).all()


@each_model
def test_continued_training_does_not_pile_affect_up(news, name):
    model, late = MODELS[name](news), MODELS[name](news, affect_weight=0)
    model = pickle.loads(pickle.dumps(model))
    for weight in (0, 1):
        late.affect_weight = weight
        for each in (model, late):
            train_more(each, news[:50])
    assert np.array_equal(model.wv.vectors, late.wv.vectors)


@each_model
def test_reapplying_equals_training_with_the_new_settings(name):
    model, other = MODELS[name](TEXTS[:300], lexicon=SEEDS), dict.fromkeys(POSITIVE[:5], -1)
    model.reapply(affect_weight=2, lexicon=other)
    assert np.array_equal(model.wv.vectors, MODELS[name](TEXTS[:300], lexicon=other, affect_weight=2).wv.vectors)
    with pytest.raises(ValueError, match="matches no word"):
        model.reapply(lexicon="vader", affect_weight=1)
    assert (model.lexicon, model.affect_weight) == (other, 2)


@pytest.mark.parametrize("options", [{"lexicon": None}, {"lexicon": SEEDS, "objective": "polarity"}])
def test_only_propagate_can_be_reapplied(options):
    with pytest.raises(ValueError, match="reapply"):
        MODELS["sg"](TEXTS[:50], **options).reapply()


@each_model
def test_words_added_by_an_update_are_rated(name):
    model = MODELS[name]([[word for word in text if word not in ("pos20", "neg20")] for text in TEXTS], lexicon=SEEDS)
    model.build_vocab(tagged(TEXTS) if name == "dm" else TEXTS, update=True)
    for _ in range(2):
        train_more(model, TEXTS)
    assert model.wv["pos20"][-1] > 0 > model.wv["neg20"][-1]


@each_model
def test_a_word_that_is_locked_or_edited_after_training_stays(news, name):
    model = MODELS[name](news)
    locked, edited = model.wv["good"].copy(), np.ones(20, np.float32)
    model.wv.vectors_lockf = np.array([word != "good" for word in model.wv.index_to_key], np.float32)
    model.wv["war"] = edited
    model.affect_weight = 0
    train_more(model, [["the", "man"] * 5])
    assert model.wv["war"] == pytest.approx(edited)
    model.affect_weight = 1
    train_more(model, news)
    assert np.array_equal(model.wv["good"], locked)


@each_model
@pytest.mark.parametrize("size", [1, 2, 3])
def test_tiny_vectors_and_one_epoch(news, name, size):
    lexicon = Lexicon({"good": {"valence": 1, "arousal": -1}, "war": {"valence": -1, "arousal": 1}})
    model = MODELS[name](
        news[:60], vector_size=size, epochs=1, min_count=2, lexicon=lexicon.select(*lexicon.dimensions)
    )
    assert model.wv.vectors.shape[1] == size
    assert np.isfinite(model.wv.get_normed_vectors()).all()
    assert model.rate_words()[["valence", "arousal"]].abs().le(1).all(axis=None)


@each_model
@pytest.mark.parametrize("texts", [[["good", "bad"] * 9], [[("a", "b"), "good", 2.5] * 9]])
def test_tiny_vocabularies(name, texts):
    model = MODELS[name](texts, lexicon={"good": 1, "bad": -1})
    assert np.isfinite(model.wv.get_normed_vectors()).all()
    assert model.rate_words().valence["good"] == 1


@each_model
def test_a_stopped_run_is_finished_by_reapply(name):
    class Stop(CallbackAny2Vec):
        def on_epoch_end(self, model):
            self.model = model
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        MODELS[name](TEXTS, lexicon=SEEDS, callbacks=[stop := Stop()])
    stop.model.reapply()
    valence = stop.model.rate_words().valence.to_numpy()
    is_clear = np.abs(valence) > 1e-3  # a fainter rating's coordinate may round to 0
    assert np.array_equal(np.sign(valence[is_clear]), np.sign(stop.model.wv.vectors[is_clear, -1]))


def test_english_with_no_rated_word_trains_at_the_defaults():
    model = Doc2Vec(tagged([["automobile", "pavement", "chimney", "trolley"]] * 9))
    assert not model.rate_words().valence.any()
    assert model.rate_documents([["table"]]).valence[0] == 0


def test_one_word():
    assert Word2Vec([["good"] * 9]).rate_words().valence["good"] > 0


def test_each_selected_dimension_gets_a_coordinate():
    arousal = {f"topic{topic}_{n}": {"arousal": 0.8 - 1.6 * (topic % 2)} for topic in range(4) for n in range(5)}
    lexicon = Lexicon({word: {"valence": rating} for word, rating in SEEDS.items()} | arousal)
    model = MODELS["sg"](TEXTS, lexicon=lexicon.select("valence", "arousal"))
    assert np.sign(model.wv[["pos20", "neg20", "pos21", "neg21"]][:, -2:]).tolist() == [
        [1, 1],
        [-1, 1],
        [1, -1],
        [-1, -1],
    ]
    assert list(model.rate_words()) == ["valence", "arousal", "rated", "count"]


def test_wordnet_does_not_overrule_the_corpus_on_a_frequent_word():
    names = {"topic0_1": "harry", "topic1_1": "harass", "topic1_2": "plague", "topic1_3": "hassle"}
    wv = MODELS["sg"](
        [[names.get(word, word) for word in text] for text in TEXTS], lexicon=SEEDS, relations="wordnet"
    ).wv
    assert wv.similarity("harry", "topic0_2") > 0.9 > wv.similarity("harry", "harass")
    assert "harass" not in dict(wv.most_similar("harry", topn=25))


def test_own_relations_act_in_any_language():
    pairs = {"synonyms": [("topic0_1", "topic1_1")], "antonyms": [("topic2_1", "topic2_2")]}
    without, wv = (MODELS["sg"](TEXTS, lexicon=SEEDS, relations=relations).wv for relations in (None, pairs))
    assert wv.similarity("topic0_1", "topic1_1") > without.similarity("topic0_1", "topic1_1") + 0.2
    assert wv.similarity("topic2_1", "topic2_2") < without.similarity("topic2_1", "topic2_2") - 0.2


def test_predictions_of_the_network_do_not_change(news):
    plain, model = (Word2Vec(news, hs=1, lexicon=lexicon, **SMALL) for lexicon in (None, "vader"))
    assert model.predict_output_word(["good", "news"]) == plain.predict_output_word(["good", "news"])
    assert np.array_equal(model.score(news[:3], 3), plain.score(news[:3], 3))


@each_model
def test_the_last_epochs_callback_sees_the_finished_vectors(name):
    class Keep(CallbackAny2Vec):
        def on_epoch_end(self, model):
            self.file = io.BytesIO()
            model.save(self.file)

    model = MODELS[name](TEXTS[:300], lexicon=SEEDS, callbacks=[keep := Keep()])
    assert np.array_equal(pickle.loads(keep.file.getvalue()).wv.vectors, model.wv.vectors)
