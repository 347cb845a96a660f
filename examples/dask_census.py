"""Takes a soup census on a Dask cluster: python examples/dask_census.py COUNT [tcp://HOST:8786]

Without a scheduler's address it starts workers on this machine. Each needs hashlife-engine[dask].
"""

import sys

from distributed import Client

import hashlife

if __name__ == "__main__":
    count, *scheduler = sys.argv[1:] or ["100000"]
    local = {"host": "127.0.0.1", "dashboard_address": None}
    with Client(*scheduler) if scheduler else Client(**local) as client:
        found = hashlife.soups("k_", int(count), client=client)
    for apgcode, number in found.objects.items():
        print(f"{number:>12}  {apgcode}  first in k_{found.samples[apgcode]}")
