import os
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor
from contextlib import closing

import psutil
import pytest

import kit
from kit.simulation.shared_pool import PoolClient, SharedPool

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("pool")]
# A page that asks for a hundred jobs, each of which leaves a folder, and is closed after the first.
CLOSED = """
import os, sys
from kit.simulation.shared_pool import PoolClient
page = PoolClient(sys.argv[1])
[page.submit(os.system, f'sleep 0.2; mkdir "{sys.argv[2]}/{n}"') for n in range(100)][0].result()
os._exit(0)
"""


@pytest.fixture(scope="module")
def ticket(tmp_path_factory):
    with closing(SharedPool(str(tmp_path_factory.mktemp("modules")), count=1)) as pool:
        yield pool.ticket


def test_pages_share_one_worker_of_low_priority_and_get_the_same_games(ticket):
    one, other = PoolClient(ticket), PoolClient(ticket)
    worker = one.submit(os.getpid).result()
    assert worker == other.submit(os.getpid).result() != os.getpid()
    assert psutil.Process(worker).nice() > psutil.Process().nice()
    scenario = kit.load("agent-extraction")
    assert scenario.simulate(6, executor=one).outcomes == scenario.simulate(6).outcomes


def test_a_short_run_does_not_wait_for_another_pages_long_one(ticket):
    greedy = PoolClient(ticket)
    jobs = [greedy.submit(time.sleep, 0.1) for _ in range(200)]
    assert PoolClient(ticket).submit(abs, -3).result() == 3
    assert sum(job.done() for job in jobs) < 100
    greedy.shutdown(cancel_futures=True)


def test_a_closed_pages_work_stops(ticket, tmp_path):
    subprocess.run([sys.executable, "-c", CLOSED, ticket, tmp_path], check=True)
    for _ in range(3):  # each would wait behind more of that work
        PoolClient(ticket).submit(abs, 0).result()
    assert 1 <= len(list(tmp_path.iterdir())) <= 3


def test_a_dead_worker_is_reported_and_replaced(ticket):
    page = PoolClient(ticket)
    with pytest.raises(BrokenExecutor):
        page.submit(os._exit, 1).result()
    with pytest.raises(ValueError, match="invalid literal"):
        page.submit(int, "six").result()
