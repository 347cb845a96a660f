"""Takes a soup census on a Dask cluster.

    python examples/dask_census.py --count 100000                  # on this machine's cores
    python examples/dask_census.py --count 10000000 --scheduler tcp://HOST:8786

Needs `pip install "dask[distributed]"`, and hashlife-engine on every worker. The counts are those
of one `hashlife.soups` call, however the work is split.
"""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from distributed import Client, LocalCluster, as_completed

import hashlife


@contextmanager
def connect(scheduler: str | None, workers: int | None) -> Iterator[Any]:
    """A client of the given scheduler, or else of worker processes on loopback."""
    if scheduler:
        with Client(scheduler) as client:
            yield client
        return
    cluster = LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as client:
        yield client


def census(client: Any, seed: str, count: int, batch: int, rule: str) -> hashlife.SoupCensus:
    """Runs the soups in batches, and merges each result as it arrives."""
    # One thread a task: Dask already runs a task on each core.
    results = as_completed(
        [
            client.submit(
                hashlife.soups, seed, min(batch, count - first), first=first, rule=rule, threads=1
            )
            for first in range(0, count, batch)
        ],
        with_results=True,
    )
    total = hashlife.SoupCensus()
    for _, found in results:
        total = total.merge(found)
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description="Take a soup census on a Dask cluster.")
    parser.add_argument("--scheduler", help="its address; without one, start a local cluster")
    parser.add_argument("--workers", type=int, help="local processes (default: one a core)")
    parser.add_argument("--seed", default="", help="the text that each seed begins with")
    parser.add_argument("--count", type=int, default=10_000, help="how many soups to run")
    parser.add_argument("--batch", type=int, default=1000, help="soups in one task")
    parser.add_argument("--rule", default="B3/S23", help="the rule that the soups follow")
    args = parser.parse_args()
    if args.batch < 1 or args.count < 0:
        parser.error("--batch must be at least 1, and --count at least 0")

    with connect(args.scheduler, args.workers) as client:
        found = census(client, args.seed, args.count, args.batch, args.rule)
    print(f"{found.soups} soups, {len(found.unsettled)} unsettled")
    for apgcode, count in found.objects.items():
        print(f"{count:>12}  {apgcode}  first in {args.seed}{found.samples[apgcode]}")


if __name__ == "__main__":
    main()
