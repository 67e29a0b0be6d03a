"""What the two reproduce_ scripts share. They read the benchmarks' data folder, with the benchmarks' readers."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "benchmarks"))
