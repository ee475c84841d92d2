"""Blocks of work on threads. Kernels stay serial, since Numba's own parallel mode breaks under fork."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from joblib import cpu_count
from threadpoolctl import ThreadpoolController

R = TypeVar("R")
_libraries, _cores = cache(ThreadpoolController), cache(cpu_count)


def thread_count() -> int:
    """`OMP_NUM_THREADS` if set, as for NumPy; otherwise every core."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return int(asked) if asked.isdigit() and int(asked) else _cores()


def map_blocks(work: Callable[[slice], R], length: int, size: int) -> list[R]:
    """Call `work` on consecutive slices of `range(length)`, and return the results in order."""
    blocks = [slice(start, min(start + size, length)) for start in range(0, length, size)]
    if len(blocks) < 2:
        return [work(block) for block in blocks]
    with _libraries().limit(limits=1, user_api="blas"), ThreadPoolExecutor(thread_count()) as pool:
        return list(pool.map(work, blocks))
