#!/usr/bin/env bash
# Runs the tests in a copy of the checkout, with each dependency at the lowest version that pyproject.toml allows.
# It needs uv. PYTHON names the interpreter: 3.10 or 3.11, since the oldest releases have no wheels for later ones.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read -T - -cf - | tar -xf - -C "$work"
cd "$work"
uv venv --quiet --python "${PYTHON:-python3}"
uv pip install --quiet --resolution lowest-direct --editable ".[test]"
uv pip list | grep -iE '^(dask|gensim|matplotlib|numpy|pandas|scikit-learn|scipy|smart.open) '
.venv/bin/python -m pytest "$@"
