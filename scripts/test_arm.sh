#!/usr/bin/env bash
# Tests the kernels' NEON path against the NumPy reference on an x86 machine, under qemu-user.
#   scripts/test_arm.sh PREFIX [PYTEST_ARGUMENTS]
# PREFIX holds a Python for aarch64, such as one from `micromamba create -p PREFIX --platform linux-aarch64 python=3.11`.
# It needs uv, qemu-aarch64, aarch64-linux-gnu-gcc, and the C files of an earlier build in build/cython.
set -euo pipefail
prefix=$(realpath "$1")
shift
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git ls-files -z --cached --others --exclude-standard gensim_affect tests | tar --null -T - -cf - | tar -xf - -C "$work"
version=$(basename "$(ls -d "$prefix"/include/python3.*)" | sed 's/python//')

uv pip install --quiet --target "$work/site" --python-platform aarch64-manylinux_2_28 --python-version "$version" \
    --requirements pyproject.toml hypothesis pytest
compile="aarch64-linux-gnu-gcc -shared -fPIC -fwrapv -Igensim_affect/kernels -I$prefix/include/python$version"
for source in build/cython/gensim_affect/kernels/*.c; do
    name=$(basename "$source" .c)
    level=$([ "$name" = simd ] && echo -O3 || echo -O0)
    $compile "$level" "$source" -o "$work/gensim_affect/kernels/$name.so"
done
aarch64-linux-gnu-objdump -d "$work/gensim_affect/kernels/simd.so" >build/simd-aarch64.s

cd "$work"
# The test of the environment variable starts another Python, which the emulator does not follow.
PYTHONPATH=site:. OPENBLAS_NUM_THREADS=1 qemu-aarch64 -L /usr/aarch64-linux-gnu "$prefix/bin/python$version" -m pytest \
    -k "neon and not environment" tests/test_kernels.py tests/test_factor_kernel.py tests/test_subword_kernel.py "$@"
