"""Builds the Cython kernels. Everything else is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

KERNELS = Path("gensim_affect/kernels")
IS_SANITIZED = "-fsanitize" in os.environ.get("CFLAGS", "")  # which takes minutes to compile at -O3


class OptimisingBuild(build_ext):
    def build_extensions(self) -> None:
        # Some Pythons are built with -O2, which leaves the baseline's lanes unvectorised.
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                sanitized_level = "-O1" if extension.name.endswith(".simd") else "-O0"
                extension.extra_compile_args += [sanitized_level if IS_SANITIZED else "-O3", "-g0"]
        self.parallel = self.parallel or True  # on every core
        super().build_extensions()


extensions = [
    Extension(
        f"gensim_affect.kernels.{source.stem}",
        [source.as_posix()],
        include_dirs=[KERNELS.as_posix()],
        depends=[header.as_posix() for header in sorted(KERNELS.glob("*.h"))],
    )
    for source in sorted(KERNELS.glob("*.pyx"))
]
directives = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
}
setup(
    ext_modules=cythonize(extensions, build_dir="build/cython", compiler_directives=directives),
    cmdclass={"build_ext": OptimisingBuild},
)
