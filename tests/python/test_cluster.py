"""Runs the Dask driver on a real cluster of two worker processes on loopback."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from distributed import Client, LocalCluster

PATIENCE = 120


@pytest.fixture(scope="module")
def client(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Client]:
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0",
                      worker_dashboard_address="127.0.0.1:0", scheduler_kwargs={"dashboard": False},
                      local_directory=str(tmp_path_factory.mktemp("dask"))) as cluster, Client(cluster) as client:
        yield client


def driver(client: Client, program: Path) -> list[str]:
    return [sys.executable, "-m", "redseal_dask", "--scheduler", client.scheduler.address, "--program", str(program)]


def contents(folder: Path) -> dict[Path, bytes]:
    files = (file for file in folder.rglob("*") if file.is_file() and ".redseal" not in file.parts)
    return {file.relative_to(folder): file.read_bytes() for file in files}


def kill_a_busy_worker(workers: list[psutil.Process], output: Path) -> None:
    """As when a machine is lost, the worker's run of the program dies with it."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        for worker in workers:
            if any(output.glob("*/*.png")) and (runs := worker.children()):
                worker.kill()
                for run in runs:
                    with suppress(psutil.NoSuchProcess):
                        run.kill()
                return
        time.sleep(0.01)
    pytest.fail("no worker was seen at work")


def test_a_cluster_that_loses_a_worker_gives_the_results_of_a_local_run(
        client: Client, program: Path, samples: Path, tmp_path: Path) -> None:
    for copy in range(6):
        shutil.copytree(samples / "images", tmp_path / f"scans/卷 {copy}", ignore=shutil.ignore_patterns("*.json"))
    (tmp_path / "scans/cut.jpg").write_bytes((samples / "images/contract.jpg").read_bytes()[:20_000])
    files = sorted(file.relative_to(tmp_path) for file in tmp_path.rglob("*.jpg"))
    (tmp_path / "list.txt").write_text("".join(f"{file}\n" for file in files), encoding="utf-8")
    arguments = ["--files-from", "list.txt", "-o", "out", "--mask", "--json"]
    local = subprocess.run([program, "extract", *arguments], cwd=tmp_path, capture_output=True, text=True)
    (tmp_path / "out").rename(tmp_path / "local")

    workers = [psutil.Process(pid) for pid in client.run(os.getpid).values()]
    with subprocess.Popen([*driver(client, program), *arguments], cwd=tmp_path, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, text=True) as run:
        try:
            kill_a_busy_worker(workers, tmp_path / "out")
            records, messages = run.communicate(timeout=PATIENCE)
        finally:
            run.kill()

    assert run.returncode == local.returncode == 1, messages
    assert records == local.stdout and len(records.splitlines()) == len(files)
    assert contents(tmp_path / "out") == contents(tmp_path / "local")
    [reused] = re.findall(r"(\d+) [^\n\d]*(?:earlier|already)", messages)
    assert int(reused) >= len(files) - 1, "the workers read the pages, not the last run"


def test_a_list_comes_from_standard_input(client: Client, program: Path, contract: Path, tmp_path: Path) -> None:
    subprocess.run([*driver(client, program), "--files-from", "-", "-o", tmp_path, "--shards", "2"],
                   input=bytes(contract), check=True, timeout=PATIENCE)
    assert (tmp_path / "contract.jpg.seal-1.png").is_file()


def test_a_wrong_option_is_reported_once(client: Client, program: Path, contract: Path, tmp_path: Path) -> None:
    run = subprocess.run([*driver(client, program), contract, "-o", tmp_path, "--masks"], capture_output=True,
                         text=True, timeout=PATIENCE)
    assert (run.returncode, run.stderr.count("--masks")) == (2, 1)


def test_a_missing_program_is_named(client: Client, contract: Path, tmp_path: Path) -> None:
    run = subprocess.run([*driver(client, tmp_path / "absent"), contract, "-o", tmp_path], capture_output=True,
                         text=True, timeout=PATIENCE)
    assert run.returncode == 1
    assert "absent" in run.stderr and "Traceback" not in run.stderr
