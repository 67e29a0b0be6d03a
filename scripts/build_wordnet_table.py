"""Rebuild the shipped table of WordNet 3.0 relations.

    python -m nltk.downloader wordnet
    python scripts/build_wordnet_table.py

Each line of the table is a kind of relation, then words of which every two are so related.
"""

import gzip
from pathlib import Path

from nltk.corpus import wordnet

from gensim_affect.lexicon.relations import WORDNET_TABLE, wordnet_groups


def main() -> None:
    if wordnet.get_version() != "3.0":
        raise SystemExit(f"the shipped licence is WordNet 3.0's, but NLTK has {wordnet.get_version()}")
    table = Path(__file__).resolve().parents[1] / "gensim_affect/lexicon" / WORDNET_TABLE
    text = "".join(" ".join(group) + "\n" for group in wordnet_groups(wordnet))
    table.write_bytes(gzip.compress(text.encode(), mtime=0))  # no date, so that a rebuild changes nothing
    table.with_name("WORDNET_LICENSE").write_text(wordnet.license(), encoding="utf-8")


if __name__ == "__main__":
    main()
