"""Spread numpy work over cores. numpy releases the GIL, so threads are enough."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

WORKERS = min(os.cpu_count() or 1, 8)
WORTH_THREADS = 500_000  # rows; below this, starting threads costs more than it saves
WORTH_STREAMING = 100_000  # rows in each piece; smaller ones are mostly Python, and hold the GIL
BLOCK = 1 << 16  # rows whose temporaries stay in the processor's cache

_thread = threading.local()


def map_in_threads(
    work: Callable[[Item], Result], items: Sequence[Item], rows: int
) -> list[Result]:
    """`map`, on several threads when there are enough rows to pay for them."""
    workers = min(WORKERS, len(items))
    if rows < WORTH_THREADS or workers < 2 or not may_spread():
        return list(map(work, items))
    ends = [len(items) * at // workers for at in range(workers + 1)]
    mine, *theirs = (items[start:stop] for start, stop in zip(ends, ends[1:], strict=False))
    with ThreadPoolExecutor(workers - 1) as pool:
        started = [pool.submit(list, map(work, batch)) for batch in theirs]
        return [*map(work, mine), *(result for each in started for result in each.result())]


def stream_in_threads(
    work: Callable[[Item], Result], items: Sequence[Item], rows: int
) -> Iterator[Result]:
    """`map` for many like pieces of work, each on one thread, with results as they come."""
    if rows < WORTH_STREAMING or min(WORKERS, len(items)) < 2:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(
        WORKERS, initializer=setattr, initargs=(_thread, "alone", True)
    ) as pool:
        yield from pool.map(work, items)


def may_spread() -> bool:
    """Whether the other cores are free."""
    return not getattr(_thread, "alone", False)


def in_blocks(work: Callable[[slice], Result], rows: int, size: int = BLOCK) -> list[Result]:
    """Call `work` on consecutive slices. The slices do not depend on the number of cores."""
    if 0 < rows <= size:
        return [work(slice(0, rows))]
    return map_in_threads(
        work, [slice(at, min(at + size, rows)) for at in range(0, rows, size)], rows
    )
