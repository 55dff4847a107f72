"""Progress, signals, forks and a cluster."""

import multiprocessing
import os
import signal
import threading

import cuberoll as cr
import pytest
from dask.distributed import Client, as_completed

ENDLESS = dict(games=4, steps=10**13, score="top")


def test_progress_adds_up_to_all_the_moves():
    reports = []
    cr.simulate(100_000, 1000, score="top", progress=reports.append)
    assert sum(reports) == 100_000 * 1000


def test_an_exception_from_progress_stops_the_run():
    with pytest.raises(ZeroDivisionError):
        cr.simulate(**ENDLESS, progress=lambda moves: moves // 0)


def test_ctrl_c_from_another_thread_stops_the_run():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    is_running = threading.Event()
    threading.Thread(
        target=lambda: is_running.wait() and signal.raise_signal(signal.SIGINT)
    ).start()
    with pytest.raises(KeyboardInterrupt):
        cr.simulate(**ENDLESS, progress=lambda _: is_running.set())
    signal.signal(signal.SIGINT, before)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_process_forked_after_threads_were_used_can_simulate():
    want = cr.simulate(100_000, 1000, threads=2)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.apply_async(cr.simulate, (100_000, 1000), dict(threads=2)).get(60) == want


def test_shards_on_a_cluster_outlive_a_worker():
    run = dict(games=400_000, steps=1000, score="top", no_reverse=True)
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        workers = client.run(os.getpid)
        futures = [
            client.submit(cr.simulate, **run, shard=(i, 16), threads=1) for i in range(1, 17)
        ]
        first = next(as_completed(futures))
        # The worker that holds a finished shard, so that work is surely lost.
        os.kill(workers[client.who_has([first])[first.key][0]], signal.SIGKILL)
        assert cr.merge(client.gather(futures)) == cr.simulate(**run)
