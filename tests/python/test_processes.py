"""Progress, signals, forks and a cluster."""

import multiprocessing
import os
import signal
import subprocess
import sys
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


def run_alone(script):
    """The output of a fresh interpreter, which has no thread of another test's."""
    prelude = "import os, resource, signal, numpy as np, cuberoll as cr\n"
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", prelude + script]
    return subprocess.check_output(command, text=True, timeout=120, env=one_thread).split()


@pytest.mark.skipif(sys.platform != "linux", reason="threads are counted in /proc")
@pytest.mark.parametrize(
    "call",
    [
        "cr.simulate(4, 10**13, score='top', threads=2)",
        "cr.tour(['.' * 20] * 20, start=(0, 0), count=True, budget=10**15)",
        "cr.route(['.' * 4000] * 4000, start=(0, 0), end=(3999, 3999), cost='top', count=True)",
        "cr.exact(maze=['.' * 500] * 500, start=(0, 0), end=(9, 9), until='goal', no_reverse=True)",
    ],
)
def test_a_signal_ends_a_long_call_and_its_threads(call):
    script = f"""
signal.signal(signal.SIGALRM, signal.default_int_handler)
# The early ones come while the arguments are read.
for delay in 0.003, 0.03, 0.3:
    try:
        signal.setitimer(signal.ITIMER_REAL, delay)
        {call}
    except KeyboardInterrupt:
        print(len(os.listdir("/proc/self/task")))
"""
    assert run_alone(script) == ["1"] * 3


@pytest.mark.skipif(sys.platform == "win32", reason="there is no interval timer")
@pytest.mark.parametrize("function", ["canonical", "symmetries"])
def test_signals_are_heard_within_one_large_array(function):
    # Signals that come during a call that does not listen are heard as one, when it is over.
    script = f"""
blank, heard = np.zeros((1000, 1000, 1000), np.uint8), []
def hear(*_):
    heard.append(None)
    if len(heard) == 5:
        raise KeyboardInterrupt
signal.signal(signal.SIGALRM, hear)
try:
    signal.setitimer(signal.ITIMER_REAL, 0.03, 0.03)
    cr.{function}(blank, mirrors=True)
except KeyboardInterrupt:
    print("stopped")
signal.setitimer(signal.ITIMER_REAL, 0)
"""
    assert run_alone(script) == ["stopped"]


@pytest.mark.skipif(sys.platform != "linux", reason="memory is capped as on Linux")
@pytest.mark.parametrize(
    "call",
    [
        "cr.exchange([[0]], (0, 0), np.zeros((10**9, 0), np.uint8))",
        "cr.exchange(np.zeros((7000, 7000), np.int8), (0, 0), np.zeros((99, 9), np.uint8))",
        "cr.route(['.' * 4000] * 4000, start=(0, 0), end=(3999, 3999), cost='top', count=True)",
        "cr.simulate(10**10, 1, each=True)",
    ],
)
def test_a_lack_of_memory_is_a_memory_error(call):
    script = f"""
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**26, -1))
try:
    {call}
except MemoryError:
    print("refused")
"""
    assert run_alone(script) == ["refused"]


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
