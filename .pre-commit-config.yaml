# The hooks run the linters of the active environment, so that they agree with CI. CONTRIBUTING.rst installs them.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix
        language: system
        types_or: [python, pyi]
      - id: ruff-format
        name: ruff format
        entry: ruff format
        language: system
        types_or: [python, pyi]
      - id: cython-lint
        name: cython-lint
        entry: cython-lint
        language: system
        types: [cython]
      - id: mypy
        name: mypy
        entry: mypy
        language: system
        files: ^gensim_affect/.*\.pyi?$
        pass_filenames: false
