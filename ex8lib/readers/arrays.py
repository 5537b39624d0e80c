"""Measurements saved by MATLAB (.mat) or NumPy (.npz). Nothing is ever unpickled."""

import math
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.io import loadmat, whosmat

from ex8lib.readers.cells import note, some
from ex8lib.readers.files import LIMITS, check_size, existing_file
from ex8lib.readers.table import FileTable

PICKLED = "holds pickled objects, which could run code. Save it with np.savez(X=X.astype(float))."


def holds_arrays(path: str | Path) -> bool:
    return existing_file(path).suffix.lower() in (".mat", ".npz")


def read_arrays(path: str | Path) -> FileTable:
    """Return the matrix as the columns x1, x2, …, and beside it any vectors of its length."""
    path = existing_file(path)
    arrays = _load(path)
    numeric = [name for name, array in arrays.items() if array.dtype.kind in "biuf" and array.size]
    matrices = [name for name in numeric if arrays[name].ndim == 2 and arrays[name].shape[1] > 1]
    chosen = {"X"} & {*numeric} or matrices or {"x"} & {*numeric} or numeric
    if len(chosen) != 1 or arrays[min(chosen)].ndim not in (1, 2):
        wanted = "a matrix of real numbers called X, with a row per example"
        raise ValueError(f"{path.name} must hold {wanted}. It holds {some(arrays) or 'nothing'}.")
    X = arrays.pop(min(chosen))
    X = X.reshape(len(X), -1)
    check_size(path, rows=len(X), columns=X.shape[1], cells=X.size)
    columns = [f"x{j + 1}" for j in range(X.shape[1])]
    frame = pd.DataFrame(X.astype(float), pd.RangeIndex(1, len(X) + 1), columns)
    for name, array in arrays.items():
        is_vector = array.size == len(X) == max(array.shape, default=1)
        if is_vector and array.dtype.kind in "biufU" and name not in columns:
            frame[name] = array.ravel()
        elif name == "y":
            raise ValueError(f"y must hold a label for each of {len(X)} rows; it is {array.shape}.")
    return FileTable(path, frame, note("Arrays not used", [n for n in arrays if n not in frame]))


def _load(path: Path) -> dict[str, np.ndarray]:
    is_mat = path.suffix.lower() == ".mat"
    try:
        with path.open("rb") as file:
            if is_mat:
                size = sum(math.prod(shape) for _, shape, _ in whosmat(file))
                loaded = loadmat(file) if size <= LIMITS["cells"] else {}
            else:
                size = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
                file.seek(0)
                loaded = dict(np.load(file, allow_pickle=False)) if size <= LIMITS["bytes"] else {}
    except NotImplementedError:
        raise ValueError(f"{path.name} is a MATLAB v7.3 file. Save it again with -v7.") from None
    except Exception as error:  # a damaged file can fail in any way inside these loaders
        cause = PICKLED if "pickle" in str(error) else f"is damaged or of another kind: {error}"
        raise ValueError(f"{path.name} {cause}") from None
    check_size(path, **{"cells" if is_mat else "bytes": size})
    return {
        name: array.toarray() if sparse.issparse(array) else np.asarray(array)
        for name, array in loaded.items()
        if not name.startswith("__")
    }
