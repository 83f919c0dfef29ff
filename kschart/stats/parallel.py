"""Spread numpy work over cores. numpy releases the GIL, so threads are enough."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

WORKERS = min(os.cpu_count() or 1, 8)
WORTH_THREADS = 200_000  # rows; below this, starting threads costs more than it saves
BLOCK = 1 << 16  # rows whose temporaries stay in the processor's cache


def spread(work: Callable[[Item], Result], items: Sequence[Item], rows: int) -> list[Result]:
    """`map`, on several threads when there are enough rows to pay for them."""
    if rows < WORTH_THREADS or len(items) < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(work, items))


def in_blocks(work: Callable[[slice], Result], rows: int, size: int = BLOCK) -> list[Result]:
    """Call `work` on consecutive slices. The slices do not depend on the number of cores."""
    blocks = [slice(start, min(start + size, rows)) for start in range(0, rows, size)]
    share = -(-len(blocks) // WORKERS) or 1
    batches = [blocks[start : start + share] for start in range(0, len(blocks), share)]
    done = spread(lambda batch: [work(block) for block in batch], batches, rows)
    return [result for batch in done for result in batch]
