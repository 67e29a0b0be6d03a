"""Training and inference on a Dask cluster."""

from .fitting import fit
from .inferring import infer_vectors

__all__ = ["fit", "infer_vectors"]
