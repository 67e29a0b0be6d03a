"""Names the extra to install when an optional dependency is missing."""

from importlib.util import find_spec

MODULES = {
    "dask": ("dask", "distributed"),
    "download": ("pooch",),
    "plot": ("matplotlib",),
    "report": ("jinja2", "matplotlib"),
}


def require(extra: str) -> None:
    for module in MODULES[extra]:
        if find_spec(module) is None:
            message = f"this needs {module}, which the extra [{extra}] installs: pip install 'gensim-affect[{extra}]'"
            raise ModuleNotFoundError(message, name=module)
