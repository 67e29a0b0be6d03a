"""Rate and explain some texts, then train word vectors with and without affect, and compare their neighbours.

With no arguments this trains on the Wikipedia sample in gensim's wheel, and downloads nothing.
"""

import argparse
import bz2
from pathlib import Path

from gensim.corpora.wikicorpus import extract_pages, filter_wiki
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from gensim.utils import simple_preprocess

from gensim_affect import Lexicon, TextRater, Word2Vec

WIKIPEDIA = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
TRAINED_WORDS = 8_000_000  # a small corpus gets more epochs, up to about this many words in all
NEIGHBOURS = 6
REVIEWS = ["Pretty box, but the lamp is not very useful!", "No complaints, it works like a charm :)", "It is blue."]


def wikipedia_sample() -> list[str]:
    with bz2.open(datapath(WIKIPEDIA)) as dump:
        return [line for _, page, _ in extract_pages(dump) for line in filter_wiki(page).splitlines()]


def rated_neighbours(vectors: KeyedVectors, word: str, lexicon: Lexicon | None) -> str:
    nearest = (other for other, _ in vectors.most_similar(word, topn=len(vectors)))
    if lexicon:
        nearest = (f"{'+' if lexicon[other] > 0 else '-'}{other}" for other in nearest if other in lexicon)
    return "  ".join(list(nearest)[:NEIGHBOURS])


def show_ratings() -> None:
    rater = TextRater().fit(REVIEWS)
    print(rater.rate(REVIEWS).assign(text=REVIEWS).round(2).to_string(index=False))
    print("\nThe words behind the first rating:")
    print(rater.explain(REVIEWS[0]).round(2).to_string(index=False), end="\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="your own UTF-8 text, a document or paragraph a line")
    parser.add_argument("--words", nargs="+", default=["good", "bad", "love", "strong"], help="the words to show")
    parser.add_argument("--save", metavar="PATH", help="keep the affect vectors, as gensim's KeyedVectors")
    arguments = parser.parse_args()
    try:
        lines = arguments.file.read_text(encoding="utf-8-sig").splitlines() if arguments.file else wikipedia_sample()
    except (OSError, UnicodeDecodeError) as error:
        parser.error(f"cannot read {arguments.file} as UTF-8 text: {error}")
    texts = [tokens for line in lines if (tokens := simple_preprocess(line, max_len=40))]
    size = sum(map(len, texts))
    if not size:
        parser.error(f"{arguments.file} has no words")

    show_ratings()
    options = {"sg": 1, "workers": -1, "min_count": 5 if size > 100_000 else 1}
    options["epochs"] = min(max(TRAINED_WORDS // size, 5), 30)
    print(f"Training twice on {size:,} words, for {options['epochs']} epochs.")
    plain = Word2Vec(texts, lexicon=None, **options)
    affect = Word2Vec(texts, **options)

    print("Nearest words that the lexicon rates, with their signs:" if affect.lexicon else "Nearest words:")
    for word in map(str.lower, arguments.words):
        if word not in affect.wv:
            print(f"\n{word}: too rare in this text; choose others with --words")
            continue
        print(f"\n{word}")
        print("  without affect: ", rated_neighbours(plain.wv, word, affect.lexicon))
        print("  with affect:    ", rated_neighbours(affect.wv, word, affect.lexicon))
    if arguments.save:
        affect.wv.save(arguments.save)


if __name__ == "__main__":
    main()
