"""Logarithms on executors, and the files from which they resume."""

import hashlib
import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from logarithm_cases import on

from hecc import HeccError, HyperellipticCurve, InvalidInputError, discrete_log, generate_curve
from hecc.logarithms.generic import collisions
from hecc.logarithms.index_calculus import solver as index_calculus
from hecc.runtime import checkpoint
from hecc.runtime.workers import Workers

STORED = Path(__file__).parents[1] / "stored"
METHODS = ("rho", "kangaroo", "index-calculus")
CURVE = HyperellipticCurve("y^2 = x^7 + 159x + 1", field=251)
ORDER, K = 17027963, 1234567
BASE = CURVE.jacobian()("x", 1)


def solve(method, base=BASE, **options):
    return discrete_log(K * base, base, order=ORDER, method=method, **{"seed": 1} | options)


def search(family, **options):
    sizes = {"field": 1009} if family == "random" else {"field": 31**3, "max_cofactor": 1000}
    G = generate_curve(family, seed=1, **sizes, **options)
    return G.curve, G.generator, G.order


class Faulty(Executor):
    """Passes work on, but calls `fault` in the place of the n-th submission for each n given."""

    def __init__(self, inner, fault, *numbers):
        self.inner, self.fault, self.numbers, self.submitted = inner, fault, numbers, 0

    def submit(self, *call):
        self.submitted += 1
        return self.fault(*call) if self.submitted in self.numbers else self.inner.submit(*call)


def failed(error, *_):
    future = Future()
    future.set_exception(error) if error else future.cancel()
    return future


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as pool:
        yield pool


def process_pool():
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))


def test_a_process_pool_that_then_loses_a_worker():
    with process_pool() as pool:
        assert [solve(method, executor=pool) for method in METHODS] == [K] * 3
        assert search("random", executor=pool) == search("random")
        faulty = Faulty(pool, lambda *_: pool.submit(os._exit, 1), 1, 2, 3)
        with pytest.warns(RuntimeWarning, match="this process does the rest"):
            assert solve("rho", executor=faulty, workers=2) == K


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("error", [OSError("the link is down"), None])
def test_a_lost_slice_is_sent_again(threads, method, error):
    faulty = Faulty(threads, partial(failed, error), 1, 2, 5)
    assert solve(method, executor=faulty, workers=2) == K
    assert faulty.submitted > 3


@pytest.mark.parametrize("family", ["random", "subfield"])
def test_the_curve_search_finds_the_same_group_on_an_executor(threads, family):
    faulty = Faulty(threads, partial(failed, OSError()), 1)
    assert search(family, executor=faulty, workers=3) == search(family)
    assert faulty.submitted > 1


def test_an_executor_that_always_fails_is_reported(threads):
    faulty = Faulty(threads, partial(failed, ImportError("no hecc here")), *range(99))
    with pytest.raises(HeccError, match=r"failed 4 times.*no hecc here"):
        solve("rho", executor=faulty)


def test_results_keep_their_order_when_asked_to(threads):
    def late(n):
        time.sleep(0.01 * (n % 3 == 0))
        return n

    workers = Workers(Faulty(threads, partial(failed, OSError()), 2), 2)
    assert [*workers.results([partial(late, n) for n in range(9)], ordered=True)] == [*range(9)]


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::DeprecationWarning")
@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            silence_logs=50,
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        executor, pids = client.get_executor(), list(client.run(os.getpid).values())
        assert Workers(executor).count == 2
        assert [solve(method, executor=executor) for method in METHODS] == [K] * 3
        assert solve("rho", executor=client) == K
        assert search("subfield", executor=executor) == search("subfield")

        def submit_and_kill(*call):
            future = executor.submit(*call)
            os.kill(pids[0], signal.SIGKILL)
            return future

        faulty = Faulty(executor, submit_and_kill, 4)
        assert solve("index-calculus", executor=faulty, workers=2) == K
        assert faulty.submitted > 4


def interrupt(path, method, ticks, monkeypatch, **options):
    """Ctrl-C after some slices."""
    calls = count(1)

    def tick(_):
        if next(calls) == ticks:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(checkpoint.Checkpoint, "tick", tick)
        solve(method, checkpoint=path, **options)
    return json.loads(path.read_text())


@pytest.mark.parametrize("method", METHODS)
def test_an_interrupted_run_goes_on_from_where_it_was(method, tmp_path, monkeypatch, threads):
    path = tmp_path / "run.json"
    [first] = interrupt(path, method, 2, monkeypatch)["states"].values()
    [second] = interrupt(path, method, 1, monkeypatch, seed=2)["states"].values()
    kept = "relations" if method == "index-calculus" else "points"
    assert second["steps"] > first["steps"] and first[kept]
    assert second[kept][: len(first[kept])] == first[kept]
    assert solve(method, checkpoint=str(path), executor=threads, seed=3) == K
    assert json.loads(path.read_text())["states"] == {}

    monkeypatch.setattr(collisions._Search, "solve", None)
    monkeypatch.setattr(index_calculus.IndexCalculus, "solve", None)
    assert solve(method, checkpoint=path) == K
    assert list(tmp_path.iterdir()) == [path]


def test_the_linear_algebra_resumes_too(tmp_path, monkeypatch):
    path, steps, run = tmp_path / "run.json", [], index_calculus.NativeLanczos.run

    def five_steps(solver, _):
        run(solver, 5)
        raise KeyboardInterrupt

    monkeypatch.setattr(index_calculus.NativeLanczos, "run", five_steps)
    with pytest.raises(KeyboardInterrupt):
        solve("index-calculus", checkpoint=path)
    [state] = json.loads(path.read_text())["states"].values()
    monkeypatch.setattr(
        index_calculus.NativeLanczos, "run", lambda *a: steps.append(run(*a)) or steps[-1]
    )
    assert solve("index-calculus", checkpoint=path) == K
    assert 0 < sum(steps) <= len(state["lanczos"]) // 3 - 5


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("backend", ["native", pytest.param("python", marks=pytest.mark.slow)])
def test_the_stored_samples_resume(method, backend, tmp_path):
    path = shutil.copy(STORED / "checkpoint-0.1.json", tmp_path)
    assert solve(method, on(BASE, backend), checkpoint=path) == K


def test_a_killed_process_resumes(tmp_path):
    """The child dies in its third save, between writing the new file and moving it into place."""
    path = tmp_path / "run.json"
    script = (
        "import os, signal, sys, hecc, hecc.runtime.checkpoint as c\n"
        "c._LEAST_SECONDS = c._SPARSITY = 0\n"
        "saves = iter(range(2))\n"
        "os.fsync = lambda _: next(saves, None) is None and signal.raise_signal(signal.SIGKILL)\n"
        "D = hecc.HyperellipticCurve(sys.argv[1], field=251).jacobian('python')('x', 1)\n"
        f"hecc.discrete_log({K} * D, D, method='rho', checkpoint=sys.argv[2], seed=1)"
    )
    child = subprocess.run([sys.executable, "-c", script, CURVE.equation(), path])
    assert child.returncode == -signal.SIGKILL
    [state] = json.loads(path.read_text())["states"].values()
    assert state["steps"] > 0
    assert solve("rho", checkpoint=path) == K


def sealed(change):
    """The sample with a change, and a checksum that fits it."""
    content = json.loads((STORED / "checkpoint-0.1.json").read_text())
    del content["sha256"]
    change(content, content["states"][f"prime {ORDER} digit 0, rho"])
    text = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return json.dumps(content | {"sha256": hashlib.sha256(text.encode()).hexdigest()}).encode()


@pytest.mark.parametrize(
    "make, words",
    [
        (lambda _: b"", "is damaged"),
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: data.replace(b'"steps":', b'"steps":1', 1), "checksum is wrong"),
        (lambda _: b"\x80\x04\x95\xff", "is no checkpoint"),
        (lambda _: b"[" * 10**5, "is no checkpoint"),
        (lambda _: b'{"name": "my thesis"}', "is no checkpoint"),
        (lambda data: data.replace(b'"version":1', b'"version":2'), "has version 2"),
        (
            lambda _: sealed(lambda c, _: c["problem"].update(bounds=[0, 9])),
            "differs in its bounds",
        ),
        (
            lambda _: sealed(lambda c, _: c["problem"]["target"].update(v=[])),
            "differs in its target",
        ),
        (lambda _: sealed(lambda c, _: c.pop("answers")), "lacks 'answers'"),
        (lambda _: sealed(lambda _, s: s["lengths"].pop()), "jumps"),
        (lambda _: sealed(lambda _, s: s.update(rarity=64)), "is damaged"),
        (lambda _: sealed(lambda _, s: s["herds"][0]["places"].pop()), "a herd of"),
        (lambda _: sealed(lambda _, s: s.update(points=[["1", 2, 3]])), "is damaged"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_and_kept(make, words, tmp_path):
    path, data = tmp_path / "run.json", make((STORED / "checkpoint-0.1.json").read_bytes())
    path.write_bytes(data)
    with pytest.raises(InvalidInputError, match=words):
        solve("rho", checkpoint=path)
    assert path.read_bytes() == data and list(tmp_path.iterdir()) == [path]


def test_a_file_that_an_editor_has_saved_again_is_read(tmp_path):
    path, content = tmp_path / "run.json", json.loads((STORED / "checkpoint-0.1.json").read_text())
    path.write_text(json.dumps(content, indent=2), encoding="utf-8-sig", newline="\r\n")
    assert solve("rho", checkpoint=path) == K


def test_bad_paths(tmp_path):
    with pytest.raises(InvalidInputError, match="not a regular file"):
        solve("rho", checkpoint=tmp_path)
    with pytest.raises(InvalidInputError, match="cannot be written"):
        solve("rho", checkpoint=tmp_path / "missing" / "run.json")


def test_a_failed_save_leaves_the_last_one(tmp_path, monkeypatch):
    path, calls = tmp_path / "run.json", count()

    def fsync(_):
        if next(calls):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.warns(RuntimeWarning, match="No space left"):
        assert solve("rho", checkpoint=path) == K
    assert json.loads(path.read_text())["answers"] == {} and list(tmp_path.iterdir()) == [path]


def test_a_file_that_appears_later_is_kept(tmp_path):
    path = tmp_path / "run.json"
    first, second, third = (
        checkpoint.Checkpoint(path, "search", lambda k=k: {"target": k}) for k in (1, 2, 1)
    )
    first.start()
    third.start()
    with pytest.raises(InvalidInputError, match="another problem"):
        second.start()
    path.chmod(0o600)
    first.save()
    assert path.stat().st_mode & 0o777 == 0o600
    path.write_text("notes")
    with pytest.warns(RuntimeWarning, match="could not be updated"):
        first.save()
    assert (path.read_text(), list(tmp_path.iterdir())) == ("notes", [path])


def test_finished_parts_cost_no_budget(tmp_path):
    k = solve("rho", checkpoint=tmp_path / "run.json")
    assert solve("rho", checkpoint=tmp_path / "run.json", budget=1e-9) == k


def test_bounds_that_cannot_be_listed_or_stored(tmp_path):
    with pytest.raises(InvalidInputError, match="low <= high"):
        discrete_log(BASE, BASE, bounds=range(2**70))
    with pytest.raises(InvalidInputError, match="cannot be written"):
        discrete_log(BASE, BASE, bounds=(10**5000, 10**5000 + 5), checkpoint=tmp_path / "run.json")
