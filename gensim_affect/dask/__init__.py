"""Training and inference on a Dask cluster. Needs the extra ``dask``."""

from ..extras import require

require("dask")

from .fitting import fit  # noqa: E402
from .inferring import infer_vectors  # noqa: E402

__all__ = ["fit", "infer_vectors"]
