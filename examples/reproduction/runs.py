"""Keeps finished runs, so that a stopped script resumes, and writes tables of them."""

import argparse
import hashlib
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd


def parser_for(description: str, out: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, help="the folder that docs/performance.rst describes")
    parser.add_argument("--out", type=Path, default=Path(out), help="for finished runs, tables and figures")
    parser.add_argument("--quick", action="store_true", help="a little text and small vectors: a trial, not a result")
    return parser


class Runs:
    def __init__(self, out: Path, quick: bool) -> None:
        self.folder = out / ("quick" if quick else "full")
        (self.folder / "runs").mkdir(parents=True, exist_ok=True)

    def path(self, settings: dict[str, Any], suffix: str) -> Path:
        """Named by the settings, so that changed ones are run again."""
        digest = hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()
        return self.folder / "runs" / f"{digest[:16]}{suffix}"

    def file(self, settings: dict[str, Any], suffix: str, write: Callable[[Path], object]) -> Path:
        """The file for these settings, written only if no earlier run finished it."""
        if not (path := self.path(settings, suffix)).exists():
            print("making", suffix, json.dumps(settings), file=sys.stderr, flush=True)
            write(unfinished := path.with_stem("unfinished-" + path.stem))
            unfinished.replace(path)
        return path

    def result(self, settings: dict[str, Any], measure: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        return json.loads(self.file(settings, ".json", lambda path: path.write_text(json.dumps(measure()))).read_text())

    def table(self, name: str, rows: list[dict[str, Any]], by: Sequence[str], digits: int) -> pd.DataFrame:
        """Write every run as CSV, and print and write the mean and standard deviation over seeds."""
        table = pd.DataFrame(rows)
        table.to_csv(self.folder / f"{name}.csv", index=False)

        def summary(values: pd.Series) -> str:
            return f"{values.mean():.{digits}f}" + (f" ± {values.std():.{digits}f}" if len(values) > 1 else "")

        text = table.drop(columns="seed").groupby(list(by), sort=False).agg(summary).to_string()
        (self.folder / f"{name}.txt").write_text(text + "\n", encoding="utf-8")
        print(f"\n{name}\n{text}", flush=True)
        return table
