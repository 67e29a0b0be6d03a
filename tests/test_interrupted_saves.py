"""Kills and full disks. Set KILLS to try more kills of each kind of model."""

import itertools
import multiprocessing
import os
import random
import stat
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from toy_corpora import SEEDS, reviews, tagged

from gensim_affect import Cooccurrences, Doc2Vec, GloVe, Word2Vec
from gensim_affect.models import saving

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
    monkeypatch.setattr(saving, "save_model", partial(saving.save_model, sep_limit=0))  # side files, as when large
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


def test_loads_and_saves_in_several_processes_never_mix_two_models(tmp_path, models):
    path = tmp_path / "model"
    models[0].save(path, sep_limit=0)
    clean = names(tmp_path)

    def save_often(model):
        for _ in range(25):
            model.save(path, sep_limit=0)

    savers = [child(partial(save_often, model)) for model in models]
    while any(saver.is_alive() for saver in savers):
        assert arrays(type(models[0]).load(path)) in map(arrays, models)
    assert [saver.exitcode for saver in savers] == [0, 0]
    assert names(tmp_path) == clean


def test_a_save_in_the_middle_of_a_load_is_noticed(tmp_path, models, monkeypatch):
    (old, new), path, read = models, tmp_path / "model", np.load
    old.save(path, sep_limit=0)

    def read_and_save(*arguments, **options):
        array = read(*arguments, **options)
        monkeypatch.setattr(np, "load", read)
        new.save(path, sep_limit=0)
        return array

    monkeypatch.setattr(np, "load", read_and_save)
    assert arrays(type(old).load(path)) == arrays(new)


def test_a_file_in_use_fails_the_save_and_leaves_the_earlier_model(tmp_path, models, monkeypatch):
    (old, new), path, replace = models, tmp_path / "model", Path.replace
    old.save(path, sep_limit=0)
    clean = names(tmp_path)
    for in_use in clean:

        def refuse(source, destination, in_use=in_use):
            if destination.name == in_use:
                raise PermissionError("in use")
            return replace(source, destination)

        monkeypatch.setattr(Path, "replace", refuse)
        with pytest.raises(PermissionError):
            new.save(path, sep_limit=0)
        assert (arrays(type(old).load(path)), names(tmp_path)) == (arrays(old), clean)
    # A save that was decided and then killed cannot be finished either, and still opens.
    (tmp_path / "model.finished-save").mkdir()
    new.save(tmp_path / "model.finished-save" / "other", sep_limit=0)
    for file in (tmp_path / "model.finished-save").iterdir():
        file.rename(file.with_name(file.name.replace("other", "model")))
    assert arrays(type(old).load(path)) == arrays(new)


def test_a_large_model_goes_to_the_home_folder_and_to_an_address(tmp_path, models, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    model = models[0]
    for place in ("~/big.model", (tmp_path / "far.model").as_uri()):
        model.save(place, sep_limit=0)
        assert arrays(type(model).load(place)) == arrays(model)
