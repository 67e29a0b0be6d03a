import html
import json
import os
import re
import shutil
import subprocess
from base64 import b64decode
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors

from gensim_affect import Lexicon, TextRater, Word2Vec, evaluate, specialise
from gensim_affect.cli import main
from gensim_affect.report import write_report
from gensim_affect.text import clean

AWKWARD = ["<script>alert(1)</script>", '"><img src=x>', "{{7*7}}", "$a_{$", "&amp;", "items", "naïve", "<!--"]
LEXICON = {word: (-1) ** n for n, word in enumerate(AWKWARD)}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.sources, self.texts = set(), [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture
def before():
    vectors = KeyedVectors(8)
    vectors.add_vectors(AWKWARD + [f"w{n}" for n in range(20)], np.random.default_rng(0).normal(size=(28, 8)))
    return vectors


def test_words_stay_text_and_the_page_needs_nothing_else(before, tmp_path):
    after, names = specialise(before, LEXICON, "append"), ("<b>plain", "ours")
    write_report(before, after, tmp_path / "page.html", LEXICON, seen=AWKWARD[:2], names=names)
    page = Page(tmp_path / "page.html")
    assert not page.tags & {"script", "b", "link"}
    assert {*AWKWARD, "<b>plain", "Unseen"} <= set(page.texts)
    assert f"{evaluate.polarity_flips(after, LEXICON).flips['all']:.1f}%" in page.texts
    (source,) = page.sources
    picture = ElementTree.fromstring(b64decode(source.removeprefix("data:image/svg+xml;base64,")))
    assert {AWKWARD[0], "<b>plain"} <= set(picture.itertext())


def test_a_page_says_what_it_could_not_show(before, tmp_path):
    write_report(before, before, tmp_path / "page.html", {"w1": 1, "w2": -1}, words=["absent"])
    text = "".join(Page(tmp_path / "page.html").texts)
    assert "Too few polar words" in text
    assert "not in these vectors" in text
    assert "nan" not in text


# Runs beside the page, and reports what the browser made of it.
PROBE = """<script>addEventListener("load", () => {
  const page = document.documentElement;
  document.title = JSON.stringify({
    scripts: document.scripts.length, alerts: window.alerts, text: document.body.innerText,
    pictures: [...document.images].map(picture => picture.naturalWidth > 0),
    overflow: page.scrollWidth - page.clientWidth, fetched: performance.getEntriesByType("resource").length,
  });
}); window.alerts = 0; window.alert = () => window.alerts++;</script>"""


def in_browser(page):
    """What the probe finds, and the text that is shown."""
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    page.write_text(page.read_text(encoding="utf-8").replace("<head>", "<head>" + PROBE), encoding="utf-8")
    flags = "headless disable-gpu no-first-run disable-background-networking disable-component-update disable-sync"
    flags += " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = ["chromium", *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={page.parent / 'profile'}"]
    shown = subprocess.run([*command, "--dump-dom", page.as_uri()], capture_output=True, timeout=90, check=True).stdout
    found = json.loads(html.unescape(re.findall("<title>(.*?)</title>", shown.decode())[0]))
    return found, found.pop("text")


def test_a_browser_shows_words_as_text_and_draws_the_map(before, tmp_path):
    write_report(before, specialise(before, LEXICON), tmp_path / "page.html", LEXICON, words=AWKWARD)
    found, text = in_browser(tmp_path / "page.html")
    assert found == {"scripts": 1, "alerts": 0, "pictures": [True], "overflow": 0, "fetched": 0}
    assert all(word in text for word in AWKWARD)


def test_the_page_shows_the_cost_beside_the_gain(news, tmp_path):
    before = Word2Vec(news, vector_size=10, lexicon=None, workers=1).wv
    after = specialise(before)
    write_report(before, after, tmp_path / "page.html")
    texts = Page(tmp_path / "page.html").texts
    assert f"{evaluate.neighbours_kept(before, after).kept['neutral']:.1f}%" in texts
    assert f"{evaluate.analogies(after).accuracy['all']:.1f}%" in texts
    assert any(text.startswith(f"{evaluate.prejudice(after).lean.std():.4f}") for text in texts)


REVIEWS = ["Wonderful, I love it!", "It broke. Terrible.", "It is blue.", "Good food but a slow waiter", None]


def test_a_browser_shows_texts_labels_and_rows_as_text(tmp_path):
    texts = [f"{'great' if row % 2 else 'awful'} {word} {'x' * 300}" for row, word in enumerate(AWKWARD)]
    rater = TextRater().fit(texts, ["<b>no", "<img src=x>"] * 4)
    write_report(rater, pd.Series(texts, index=AWKWARD), tmp_path / "page.html")
    found, text = in_browser(tmp_path / "page.html")
    assert found == {"scripts": 1, "alerts": 0, "pictures": [], "overflow": 0, "fetched": 0}
    assert all(shown in text for shown in [*map(clean, texts), "<b>no", "<img src=x>", "Row <!--"])


def test_each_text_is_under_its_own_heading_once(tmp_path):
    rater = TextRater().fit(REVIEWS)
    write_report(rater, iter(REVIEWS * 2), tmp_path / "page.html")
    text = "".join(Page(tmp_path / "page.html").texts)
    words, positive, negative, uncertain = re.split("The most positive|The most negative|The least certain", text)
    assert all(shown in words for shown in ("Ratings of 8 texts", "A further 2 rows", "wonderful", "terrible"))
    assert (positive.count(REVIEWS[0]), negative.count(REVIEWS[1])) == (1, 1)
    assert (REVIEWS[1] in positive, REVIEWS[0] in negative) == (False, False)
    assert uncertain.index(REVIEWS[3]) < uncertain.index(REVIEWS[0])
    assert f"rated {rater.rate(REVIEWS).valence[0]:+.2f}" in positive


@pytest.mark.parametrize(
    ("lexicon", "labels", "shown"),
    [
        ("auto", [5, 1, 3, 2.5, None], "The most negative texts"),
        (Lexicon({"love": {"joy": 1, "anger": 0}, "terrible": {"joy": 0, "anger": 1}}), None, "The spread of anger"),
    ],
)
def test_stars_and_emotions_are_reported(lexicon, labels, shown, tmp_path):
    write_report(TextRater(lexicon).fit(REVIEWS, labels), REVIEWS, tmp_path / "page.html")
    text = "".join(Page(tmp_path / "page.html").texts)
    assert shown in text
    assert "nan" not in text


def test_a_report_needs_texts(tmp_path):
    with pytest.raises(ValueError, match="no texts"):
        write_report(TextRater().fit([]), [None], tmp_path / "page.html")


def test_the_command_reports_on_its_table(write, tmp_path):
    table = write("id,review\n7,It is blue\n8,\n9,Terrible and slow\n", "reviews.csv")
    main(["sentiment", str(table), "-o", str(tmp_path / "rated.csv"), "--report", str(tmp_path / "page.html")])
    assert "Row 3 is rated -" in "".join(Page(tmp_path / "page.html").texts)
