import numpy as np
import pytest
from gensim.test.utils import lee_corpus_list
from hypothesis import settings

from gensim_affect.kernels import simd

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(params=["baseline", "avx2", "avx512", "neon"])
def instruction_set(request):
    if request.param not in simd.supported():
        pytest.skip(f"this processor lacks {request.param}")
    before = simd.active()
    simd.use(request.param)
    yield request.param
    simd.use(before)


@pytest.fixture(autouse=True)
def many_cores(monkeypatch):
    """So that a test has the threads that it asks for."""
    monkeypatch.setattr("gensim_affect.threads.Workers.most_threads", 64)


@pytest.fixture
def numpy_2():
    """For the released files, which hold a RandomState as NumPy 2 pickles it."""
    if np.lib.NumpyVersion(np.__version__) < "2.0.0":
        pytest.skip("NumPy 1 cannot open these")


@pytest.fixture(scope="session")
def news():
    """300 English news stories, 58,000 words, from gensim's wheel."""
    return lee_corpus_list


@pytest.fixture
def write(tmp_path):
    def write(content, name="file.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def news_file(news, write):
    return write("".join(" ".join(text) + "\n" for text in news), "news.txt")
