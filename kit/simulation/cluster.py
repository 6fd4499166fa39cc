"""Playing games on a Dask cluster, which needs the optional extra `cluster`."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module

from kit.core.errors import KitError

WAIT = 10  # seconds for the scheduler to answer


@contextmanager
def connected(address: str) -> Iterator[Executor]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise KitError('A scheduler needs Dask. Install it with: pip install -e ".[cluster]"') from None
    try:
        client = distributed.Client(address, timeout=WAIT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise KitError(f"No Dask scheduler answers at {address}. {error}") from None
    with client:
        if not (width := sum(client.nthreads().values())):
            raise KitError(f"The Dask scheduler at {address} has no workers.")
        executor = client.get_executor(pure=False)
        executor.width = width  # see runs.run
        yield executor
