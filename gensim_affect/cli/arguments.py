"""The commands' arguments and help."""

import argparse
import codecs
from pathlib import Path
from typing import Any, NoReturn

from .. import __version__
from ..affect.objectives import OBJECTIVES

PROGRAM = "gensim-affect"
MODELS = ("skip-gram", "cbow", "fasttext", "fasttext-cbow", "glove", "dbow", "pv-dm")
VECTORS_IN = "KeyedVectors, a saved model, word2vec text (.txt, .vec), or word2vec's or Facebook's .bin"
VECTORS_OUT = ".kv for gensim's KeyedVectors, .txt or .vec for word2vec text, .bin for word2vec's binary or fastText's"
TEXTS_IN = "CSV, TSV, xlsx, JSON Lines, or a text on each line; may be .gz, .bz2 or .xz, or - for stdin"
LEXICA = "auto, vader, warriner, hu-liu, or a file of your own; repeat it to join files"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{PROGRAM}: error: {message} (see {self.prog} --help)\n")


def parser() -> Parser:
    top = Parser(
        prog=PROGRAM,
        description="Word and document vectors that know affect.",
        epilog="Saved models, raters and .kv files are pickles: open only those that you trust.",
    )
    top.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for add, name, purpose, example in (
        (_sentiment, "sentiment", "add the sentiment of each text to a table", "reviews.csv -o rated.csv"),
        (_train, "train", "train vectors on text", "reviews.txt -o vectors.kv"),
        (_specialise, "specialise", "give affect to vectors that are already trained", "plain.bin -o affect.bin"),
        (_rate, "rate", "rate every word, or texts, from -1 to 1", "vectors.kv -o ratings.csv"),
        (_neighbours, "neighbours", "list the words nearest to some words", "vectors.kv good bad"),
        (_report, "report", "compare two sets of vectors on one HTML page", "plain.kv affect.kv -o report.html"),
    ):
        description = f"{purpose.capitalize()}."
        epilog = f"example: {PROGRAM} {name} {example}"
        add(command := commands.add_parser(name, help=purpose, description=description, epilog=epilog))
        command.add_argument("-q", "--quiet", action="store_true", help="show no progress")
    return top


def _sentiment(command: Parser) -> None:
    command.add_argument("input", metavar="IN", help=TEXTS_IN)
    _output(command, "a .csv, .tsv, .xlsx or .jsonl file (standard output, in the input's format)")
    command.add_argument("--report", type=Path, metavar="PAGE", help="also write an HTML page about the ratings")
    group = _table_options(command)
    group.add_argument("--label-column", metavar="COLUMN", help="classes or numbers to learn; some may be blank")
    group = command.add_argument_group("rater")
    group.add_argument("--save-rater", type=Path, metavar="PATH", help="save the fitted rater here")
    group.add_argument("--rater", type=Path, metavar="PATH", help="apply a saved rater, and fit nothing")
    group.add_argument("--seed", type=_whole, metavar="N", help="with one worker, a seed repeats its result (1)")
    group.add_argument("--workers", type=int, default=1, metavar="N", help="threads; -1 is every core (1)")
    group = _lexicon_options(command, f"{LEXICA} (auto, which is English)")
    group.add_argument("--negators", nargs="+", metavar="WORD", help="the words for 'not' in the texts' language")


def _train(command: Parser) -> None:
    command.add_argument("corpus", metavar="CORPUS", help=TEXTS_IN)
    _output(command, f"{VECTORS_OUT}, .model for the whole model; add .gz to compress", required=True)
    _text_options(command)
    group = command.add_argument_group("model")
    group.add_argument("--model", choices=MODELS, help="the last two are Doc2Vec (skip-gram)")
    for flag, kind, meaning in (
        ("--vector-size", int, "coordinates of a vector (100)"),
        ("--window", int, "words of context on each side (5; GloVe 10)"),
        ("--min-count", int, "leave out rarer words (5)"),
        ("--epochs", _positive, "passes over the corpus (5; Doc2Vec 10; GloVe 15; up to 100 if it is small)"),
        ("--alpha", float, "learning rate (0.025; GloVe 0.05)"),
        ("--negative", _positive, "noise words for each word; not for GloVe (5)"),
        ("--sample", float, "thin out words commoner than this share; not for GloVe (0.001)"),
        ("--ngrams", int, "also predict runs of up to this many words; only for dbow (1)"),
        ("--min-n", int, "the shortest character n-gram; only for fasttext (3)"),
        ("--max-n", int, "the longest, or 0 for none (6)"),
        ("--bucket", int, "rows in their table (2000000)"),
        ("--seed", int, "with one worker, a seed repeats its result (1)"),
    ):
        group.add_argument(flag, type=kind, metavar="X" if kind is float else "N", help=meaning)
    group.add_argument("--workers", type=int, default=-1, metavar="N", help="threads (every core)")
    group.add_argument("--pretrained", type=Path, metavar="VECTORS", help="start from these, and fine-tune them")
    group.add_argument("--keep-pretrained", action="store_true", help="keep their words that the corpus lacks")
    group.add_argument("--checkpoint", type=Path, metavar="PATH", help="save the model here after each epoch")
    group.add_argument("--resume", action="store_true", help="if the checkpoint exists, finish its run as it was set")
    group = _lexicon_options(command, f"{LEXICA}; none trains plain vectors (auto if the text is English)")
    group.add_argument("--objective", choices=list(OBJECTIVES), help="how the lexicon acts (propagate)")
    group.add_argument("--affect-weight", type=float, metavar="X", help="how strongly (1 for propagate)")


def _specialise(command: Parser) -> None:
    command.add_argument("vectors", type=Path, metavar="VECTORS", help=VECTORS_IN)
    _output(command, VECTORS_OUT, required=True)
    group = _lexicon_options(command, f"{LEXICA} (auto if the words are English)")
    group.add_argument("--method", choices=("propagate", "append"), default="propagate", help="(%(default)s)")
    group.add_argument("--affect-weight", type=float, metavar="X", help="how strongly propagate acts (1)")


def _rate(command: Parser) -> None:
    command.add_argument("vectors", type=Path, metavar="VECTORS", help=VECTORS_IN)
    _output(command, "a CSV file, or for a table of texts any of their formats (standard output)")
    command.add_argument("--texts", metavar="FILE", help="rate these lines or rows instead; needs a Doc2Vec model")
    _text_options(command)
    _lexicon_options(command, f"{LEXICA} (a saved model's own, or auto if the words are English)")


def _neighbours(command: Parser) -> None:
    command.add_argument("vectors", type=Path, metavar="VECTORS", help=VECTORS_IN)
    command.add_argument("words", nargs="+", metavar="WORD", help="put -- before a word that starts with a dash")
    command.add_argument("-n", "--topn", type=_positive, default=10, metavar="N", help="neighbours of each (10)")
    _output(command, "a CSV file (standard output)")


def _report(command: Parser) -> None:
    command.add_argument("before", type=Path, metavar="BEFORE", help=VECTORS_IN)
    command.add_argument("after", type=Path, metavar="AFTER", help="the same")
    _output(command, "the HTML file", required=True)
    command.add_argument("--words", nargs="+", metavar="WORD", help="show the neighbours of these")
    group = _lexicon_options(command, f"judges polarity: {LEXICA} (auto if the words are English)")
    group.add_argument("--seen", metavar="LEXICON", help="what training was given; other words are the fair test")


def _output(command: Parser, meaning: str, required: bool = False) -> None:
    command.add_argument("-o", "--output", type=Path, required=required, metavar="OUT", help=meaning)


def _text_options(command: Parser) -> None:
    command.add_argument(
        "--no-tokenise", "--no-tokenize", "--tokenised", action="store_true",
        help="split at white space only, and keep letter case and punctuation",
    )  # fmt: skip
    _table_options(command)


def _table_options(command: Parser) -> Any:
    group = command.add_argument_group("file of texts", "Only the encoding is not worked out from the file.")
    group.add_argument("--encoding", type=_encoding, default="utf-8", help="such as cp1252 or utf-16 (utf-8)")
    group.add_argument("--format", choices=("csv", "tsv", "xlsx", "jsonl", "lines"), help="whatever the suffix says")
    group.add_argument("--separator", type=_separator, metavar="CHARACTER", help="between cells; 'tab' for a tab")
    group.add_argument("--quotes", action=argparse.BooleanOptionalAction, help="whether quotation marks enclose cells")
    group.add_argument("--header-row", type=_whole, metavar="N", help="the row of headings, from 1; 0 if there is none")
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    group.add_argument("--text-column", metavar="COLUMN", help="the texts: a heading, or a position from 0")
    return group


def _lexicon_options(command: Parser, meaning: str) -> Any:
    group = command.add_argument_group("affect")
    group.add_argument("--lexicon", action="append", metavar="LEXICON", help=meaning)
    group.add_argument("--scale", nargs=2, type=float, metavar=("LOW", "HIGH"), help="the range of its scores")
    group.add_argument(
        "--columns", nargs="+", metavar="COLUMN", help="its ratings: a heading, a position from 0, or DIMENSION=COLUMN"
    )
    group.add_argument("--word-column", metavar="COLUMN", help="its words, if that is unclear")
    group.add_argument("--dimensions", nargs="+", metavar="NAME", help="which of its dimensions to use (valence)")
    return group


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _whole(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


def _separator(text: str) -> str:
    if text.lower() in ("tab", r"\t"):
        return "\t"
    if len(text) != 1 or text in '"\r\n':
        raise argparse.ArgumentTypeError(f"{text!r} is not a character that can separate cells")
    return text


def _encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
