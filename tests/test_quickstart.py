import runpy
import sys
from pathlib import Path

import pytest
from gensim.models import KeyedVectors

QUICKSTART = runpy.run_path(str(Path(__file__).parents[1] / "examples/quickstart.py"))


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["quickstart.py", *map(str, arguments)])
    QUICKSTART["main"]()


def test_the_default_text_comes_with_gensim():
    assert sum(len(line.split()) for line in QUICKSTART["wikipedia_sample"]()) > 400_000


def test_it_takes_the_users_own_file(monkeypatch, capsys, write, tmp_path):
    path = write("The food was GOOD, and the staff were nice.\nThe room was bad; the view was awful!\n" * 50)
    run(monkeypatch, path, "--words", "Good", "absent", "--save", tmp_path / "vectors.kv")
    shown = capsys.readouterr().out
    assert shown.count("-awful") == 2
    assert "negated, intensified" in shown
    assert "absent: too rare" in shown
    assert "staff" in KeyedVectors.load(str(tmp_path / "vectors.kv"))


@pytest.mark.parametrize(("content", "message"), [(b"", "has no words"), (b"caf\xe9", "as UTF-8")])
def test_an_unusable_file_gets_a_message(monkeypatch, capsys, write, content, message):
    with pytest.raises(SystemExit):
        run(monkeypatch, write(content))
    assert message in capsys.readouterr().err
