"""Kills and full disks. Set KILLS to try more kills of each kind of model."""

import itertools
import multiprocessing
import os
import random
import stat
import sys
import time
from functools import partialmethod

import numpy as np
import pytest
from toy_corpora import SEEDS, reviews, tagged

from gensim_affect import Cooccurrences, Doc2Vec, GloVe, Word2Vec

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks after threads have run")

KILLS = int(os.environ.get("KILLS", "4"))
TEXTS = reviews(300)[0]
SMALL = {"vector_size": 16, "workers": 1, "lexicon": SEEDS}


def child(job):
    process = multiprocessing.get_context("fork").Process(target=job)
    process.start()
    return process


def corpus_of(kind):
    return tagged(TEXTS) if kind is Doc2Vec else TEXTS


def arrays(model):
    found = [model.wv.vectors, model.factors if isinstance(model, GloVe) else model.syn1neg]
    return [array.tobytes() for array in found + ([model.dv.vectors] if isinstance(model, Doc2Vec) else [])]


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture(scope="module", params=[Word2Vec, Doc2Vec, GloVe])
def models(request):
    return [request.param(corpus_of(request.param), epochs=1, seed=seed, **SMALL) for seed in (1, 2)]


@pytest.mark.parametrize("kind", [Word2Vec, Doc2Vec, GloVe])
def test_a_run_killed_at_random_moments_ends_as_if_it_never_was(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(kind, "_save", partialmethod(kind._save, sep_limit=0))  # side files, as a large model has
    corpus, path, moments = corpus_of(kind), tmp_path / "run", random.Random(0)
    started = time.perf_counter()
    expected = arrays(kind(corpus, epochs=20, checkpoint=tmp_path / "whole", **SMALL))
    seconds = time.perf_counter() - started

    def start_or_resume():
        if path.exists():
            return kind.load(path).resume(corpus)
        return kind(corpus, epochs=20, checkpoint=path, **SMALL)

    kills = 0
    while kills < KILLS:
        path.unlink(missing_ok=True)
        for _ in range(2):
            process = child(start_or_resume)
            process.join(moments.uniform(0, seconds * 0.8))
            process.kill()
            process.join()
            assert process.exitcode in (0, -9)
            kills += process.exitcode == -9
        assert arrays(start_or_resume()) == arrays(kind.load(path)) == expected


def test_a_kill_at_any_step_of_a_save_leaves_one_whole_model(tmp_path, models):
    old, new = models
    found = []
    for steps in itertools.count():
        old.save(tmp_path / "model", sep_limit=0)
        clean = names(tmp_path)

        def save_and_die(steps=steps):
            calls = itertools.count()

            def die(event, _):
                if event.startswith(("os.", "shutil.", "open")) and next(calls) == steps:
                    os._exit(9)

            sys.addaudithook(die)
            new.save(tmp_path / "model", sep_limit=0)
            os._exit(0)

        (process := child(save_and_die)).join()
        found.append([arrays(old), arrays(new)].index(arrays(type(old).load(tmp_path / "model"))))
        assert not any("save" in name for name in clean)
        if not process.exitcode:
            break
    assert found == sorted(found)
    assert min(found.count(0), found.count(1)) > 3


def with_files_up_to(size, job):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        job()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize(("name", "sep_limit"), [("model", 0), ("model", 10**9), ("model.gz", 0)])
def test_a_full_disk_harms_neither_the_saved_model_nor_the_one_in_memory(tmp_path, models, name, sep_limit):
    (old, new), path = models, tmp_path / name
    new.save(path, sep_limit=sep_limit)
    largest = max(file.stat().st_size for file in tmp_path.iterdir())
    old.save(path, sep_limit=sep_limit)
    files, in_memory = names(tmp_path), arrays(new)
    for room in (0, 200, largest // 2, largest - 300):
        with pytest.raises(OSError, match=r"too large|written|cut short"):
            with_files_up_to(room, lambda: new.save(path, sep_limit=sep_limit))
        assert (arrays(type(old).load(path)), arrays(new), names(tmp_path)) == (arrays(old), in_memory, files)


def test_saved_counts_survive_a_full_disk(tmp_path):
    (counts := Cooccurrences(TEXTS)).save(tmp_path / "counts")
    with pytest.raises(OSError, match="too large"):
        with_files_up_to(5000, lambda: Cooccurrences(TEXTS[:100]).save(tmp_path / "counts"))
    assert Cooccurrences.load(tmp_path / "counts").word_counts == counts.word_counts


def test_saving_keeps_permissions_links_and_mapped_readers(tmp_path, models):
    old, new = models
    old.save(tmp_path / "model", sep_limit=0)
    mapped = type(old).load(tmp_path / "model", mmap="r")
    mapped.save(tmp_path / "model", sep_limit=0)  # gensim would cut the file from under the arrays
    (tmp_path / "model").chmod(0o600)
    new.save(tmp_path / "model", sep_limit=0)
    assert arrays(mapped) == arrays(old)
    (tmp_path / "link").symlink_to("model")
    old.save(tmp_path / "link")
    assert (tmp_path / "link").is_symlink()
    assert np.array_equal(type(old).load(tmp_path / "model").wv.vectors, old.wv.vectors)
    assert stat.S_IMODE((tmp_path / "model").stat().st_mode) == 0o600
