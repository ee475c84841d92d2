"""Results on disk, keyed by the content of the inputs, the parameters and the code. Nothing is pickled."""

import functools
import hashlib
import inspect
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import scipy
import xxhash
from scipy import sparse

from .folders import PACKAGE, cache_folder, replacing

P = ParamSpec("P")
R = TypeVar("R")
LAYERS = ("methods", "data", "models", "evaluation", "study")


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_128).hexdigest()  # type: ignore[arg-type]


@functools.cache
def code_digest(layer: str = "study") -> str:
    """A digest of all that a layer can import: itself, the layers above it and the numerical libraries."""
    folders = [PACKAGE, *(PACKAGE / name for name in LAYERS[: LAYERS.index(layer) + 1])]
    sources = [path for folder in folders for path in sorted(folder.glob("*.py"))]
    return fingerprint([sources, np.__version__, scipy.__version__, pd.__version__])


def fingerprint(value: Any) -> str:
    """A digest of nested plain values, arrays, tables, objects (their public fields) and files (their content)."""
    return xxhash.xxh3_128_hexdigest(json.dumps(value, default=_content).encode())


def _content(value: Any) -> Any:
    if isinstance(value, Path):
        return file_digest(value)
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return [value.dtype.str, value.shape, xxhash.xxh3_128_hexdigest(value.ravel().view(np.uint8).data)]
    if isinstance(value, np.generic | np.ndarray | pd.Index):
        return value.tolist()
    if isinstance(value, pd.DataFrame):
        return [value.columns, *(_column_content(column) for _, column in value.items())]
    if sparse.issparse(value):
        value = value.tocsr()
        return [value.shape, value.data, value.indices, value.indptr]
    if isinstance(value, set | frozenset):
        return sorted(value)
    if callable(value):
        raise TypeError("A function cannot be part of a cache key.")
    return [type(value).__name__, {name: field for name, field in vars(value).items() if not name.startswith("_")}]


def _column_content(column: pd.Series) -> Any:
    if column.dtype != "str":
        return column.to_numpy()
    text = pa.array(column.fillna("\0"), pa.large_string())  # joining in Arrow is far quicker than listing the strings
    text = text.combine_chunks() if isinstance(text, pa.ChunkedArray) else text
    joined = pc.binary_join(pa.LargeListArray.from_arrays([0, len(text)], text), pa.scalar("\0", pa.large_string()))
    return np.frombuffer(joined[0].as_buffer(), np.uint8)


def _write(path: Path, value: Any) -> None:
    """One .npy record after another: a JSON outline, the arrays it refers to, and a digest of them all."""
    arrays: list[np.ndarray] = []

    def outline(part: Any) -> Any:
        if sparse.issparse(part):
            part = part.tocsr()
            return {"@sparse": [part.data, part.indices, part.indptr], "shape": part.shape}
        if isinstance(part, pd.DataFrame):
            table, sink = pa.Table.from_pandas(part), pa.BufferOutputStream()
            with pa.ipc.new_stream(sink, table.schema) as writer:
                writer.write_table(table)
            return {"@table": np.frombuffer(sink.getvalue(), np.uint8)}
        if isinstance(part, np.generic):
            return part.item()
        if is_dataclass(part):
            return {field.name: getattr(part, field.name) for field in fields(part)}
        arrays.append(part)
        return {"@array": len(arrays)}

    records = [np.frombuffer(json.dumps(value, default=outline).encode(), np.uint8), *arrays]
    with replacing(path) as scratch, scratch.open("wb") as file:
        for record in [*records, np.array(fingerprint(records))]:
            np.save(file, record, allow_pickle=False)


def _read(path: Path) -> Any:
    records = []
    with path.open("rb") as file:
        while file.peek(1):
            records.append(np.lib.format.read_array(file, allow_pickle=False))
    if records.pop().item() != fingerprint(records):
        raise ValueError("damaged cache entry")

    def restore(part: dict[str, Any]) -> Any:
        if "@sparse" in part:
            return sparse.csr_array(tuple(part["@sparse"]), shape=part["shape"])
        if "@table" in part:
            return pa.ipc.open_stream(pa.py_buffer(part["@table"])).read_pandas().copy()
        return records[part["@array"]] if "@array" in part else part

    return json.loads(records[0].tobytes(), object_hook=restore)


def cached(function: Callable[P, R]) -> Callable[P, R]:
    """Store a package function's result: plain values, arrays, CSR arrays and tables, in lists, dicts or a dataclass.

    Files must arrive as `Path` arguments, which count by their content.
    """

    returns: Any = function.__annotations__["return"]

    @functools.wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        call = inspect.signature(function).bind(*args, **kwargs)
        call.apply_defaults()
        key = fingerprint([function.__module__, code_digest(function.__module__.split(".")[1]), call.arguments])
        path = cache_folder() / f"{function.__name__.strip('_')}-{key}"
        with suppress(Exception):  # absent, or damaged in any way: build it again
            return returns(**_read(path)) if hasattr(returns, "__dataclass_fields__") else _read(path)
        result = function(*args, **kwargs)
        with suppress(OSError):  # a full or read-only disk costs only time
            _write(path, result)
        return result

    return wrapper
