"""Stopwatch and report line."""

import resource
import sys
import time


def timed(work, repeat=True):
    """The result and the best time. Quick work is repeated, which also leaves out compiling."""
    times = []
    while not times or (repeat and len(times) < 7 and sum(times[1:]) + min(times) < 2.5):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return result, min(times)


def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def report(operation, size, seconds, memory, peer="", theirs=None):
    against = f"{theirs:.3g} | {theirs / seconds:.1f}×" if theirs else " | "
    print(
        f"| {operation} | {size} | {seconds:.3g} | {f'{memory:.1f}' if memory else ''} | {peer} | {against} |",
        flush=True,
    )


def compare(operation, size, ours, peers, agree, repeat=True):
    answer, seconds = timed(ours, repeat)
    memory = peak()
    for name, peer in peers.items():
        expected, theirs = timed(peer, repeat)
        assert agree(answer, expected), f"{operation} on {size} disagrees with {name}"
        del expected
        report(operation, size, seconds, memory, name, theirs)
