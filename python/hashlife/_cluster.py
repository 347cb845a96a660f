"""Spreading a soup search over the workers of a Dask client."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ._hashlife import soups
from ._results import SoupCensus

#: Each task reruns its early soups to rank the longest-lived, so it should not be small.
MAX_BATCH = 100_000

#: So many tasks are under way for each thread of the cluster, and a short search is cut as finely.
TASKS_PER_THREAD = 8

#: In seconds, the longest wait between two reports of progress.
POLL = 0.1


def spread(
    client: Any, seed: str, first: int, end: int, options: dict[str, Any]
) -> Iterator[SoupCensus | None]:
    """The censuses of the soups from `first` to `end` in order, and None while it waits.

    The scheduler runs the tasks of a lost worker again on another.
    """
    if not hasattr(client, "nthreads") or not hasattr(client, "submit"):
        raise TypeError(f"client is a Dask Client, not {type(client).__name__}")
    from distributed import TimeoutError, wait

    count = end - first
    pending: deque[Any] = deque()
    try:
        while first < end or pending:
            # Workers may join and leave.
            room = TASKS_PER_THREAD * max(1, sum(client.nthreads().values()))
            while first < end and len(pending) < room:
                size = min(MAX_BATCH, max(1, count // room), end - first)
                pending.append(client.submit(soups, seed, size, first=first, pure=False, **options))
                first += size
            with suppress(TimeoutError):
                wait([pending[0]], timeout=POLL)
            while pending and pending[0].done():
                yield pending.popleft().result()
            yield None
    finally:
        if pending:
            client.cancel(list(pending))
