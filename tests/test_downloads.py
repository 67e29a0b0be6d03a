import hashlib
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from gensim_affect import Lexicon
from gensim_affect.lexicon import published

# Made-up ratings in the published layouts.
CONTENTS = {
    "warriner": {"BRM-emot-submit.csv": b",Word,V.Mean.Sum,A.Mean.Sum,D.Mean.Sum\n1,fine,9,5,5\n2,dire,1,5,5\n"},
}


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves the archive on loopback, and points the package at them."""
    httpd = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv(published.CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name, members in CONTENTS.items():
        with zipfile.ZipFile(tmp_path / f"{name}.zip", "w") as archive:
            for file, content in members.items():
                archive.writestr(f"folder/{file}", content)
        assert set(members) == set(published.DOWNLOADS[name].checksums)
        local = published.DOWNLOADS[name]._replace(
            url=f"http://127.0.0.1:{httpd.server_port}/{name}.zip",
            checksums={file: hashlib.sha256(content).hexdigest() for file, content in members.items()},
        )
        monkeypatch.setitem(published.DOWNLOADS, name, local)
    yield httpd
    httpd.shutdown()
    httpd.server_close()


@pytest.mark.parametrize("name", CONTENTS)
def test_first_use_downloads_and_shows_the_terms(server, tmp_path, caplog, name):
    assert Lexicon.read(name) == {"fine": 1, "dire": -1}
    (tmp_path / f"{name}.zip").unlink()
    assert Lexicon.read(name) == {"fine": 1, "dire": -1}
    assert caplog.text.count("CC BY") == 1


def test_a_damaged_cache_is_fetched_again(server, tmp_path):
    Lexicon.read("warriner")
    (tmp_path / "cache/warriner/BRM-emot-submit.csv").write_text("word,valence\nfine,-1\n")
    assert Lexicon.read("warriner") == {"fine": 1, "dire": -1}


def test_a_changed_file_is_refused_and_not_kept(server, tmp_path):
    with zipfile.ZipFile(tmp_path / "warriner.zip", "w") as archive:
        archive.writestr("BRM-emot-submit.csv", "word,valence\nfine,-1\n")
    with pytest.raises(OSError, match="checksum"):
        Lexicon.read("warriner")
    assert not list((tmp_path / "cache/warriner").iterdir())


@pytest.mark.parametrize("trouble", ["offline", "missing", "login page"])
def test_failure_says_where_to_get_the_file_and_how_to_pass_it(server, tmp_path, trouble):
    if trouble == "offline":
        server.shutdown()
        server.server_close()
    elif trouble == "missing":
        (tmp_path / "warriner.zip").unlink()
    else:
        (tmp_path / "warriner.zip").write_text("<html>Please log in</html>")
    with pytest.raises(OSError, match=r"Get http.*warriner\.zip.*Lexicon\.read\('BRM-emot-submit\.csv'\).*CC BY"):
        Lexicon.read("warriner")
