#!/usr/bin/python3
"""Runs `redseal extract` on a Dask cluster, with the results of a local run.

  redseal-dask --scheduler tcp://head:8786 --files-from list.txt -o out --clean

Every other argument is one of `redseal extract`. All machines need the program, and must see the inputs, the output
folder and the current directory at the same paths.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from distributed import Client, KilledWorker, as_completed

# Small shards even out the load, and a lost one is soon redone. Each must list all the inputs, though.
SHARDS_PER_THREAD = 4
WRONG_COMMAND = 2


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter,
                                     allow_abbrev=False)
    parser.add_argument("--scheduler", required=True, metavar="ADDRESS", help="the cluster's scheduler")
    parser.add_argument("--files-from", metavar="FILE", help="a list of inputs; - is standard input")
    parser.add_argument("--program", default="redseal", metavar="FILE", help="the program, if it is not on the PATH")
    parser.add_argument("--shards", type=int, metavar="N",
                        help=f"parts to split the inputs into (default: {SHARDS_PER_THREAD} for each worker thread)")
    parser.add_argument("-j", "--jobs", default="1", metavar="N", help="pages at once in each part (default 1)")
    options, rest = parser.parse_known_args()
    if options.shards is not None and options.shards < 1:
        parser.error("--shards must be 1 or more")
    return options, rest


def run_shards(client: Client, command: list[str], listing: bytes, count: int) -> None:
    """Dask gives the shard of a lost worker to another, where it resumes."""
    # As a task, unlike scattered data, the list can be had again when the worker that holds it dies.
    shared_listing = client.submit(bytes, listing)
    shards = [client.submit(subprocess.run, [*command, "--shard", f"{number}/{count}"], input=shared_listing,
                            cwd=os.getcwd(), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, pure=False)
              for number in range(1, count + 1)]
    for done, shard in enumerate(as_completed(shards), 1):
        try:
            run = shard.result()
        except KilledWorker:
            print("A shard lost its workers again and again. Its inputs will be read here.", file=sys.stderr)
            continue
        if run.returncode == WRONG_COMMAND:
            sys.stderr.buffer.write(run.stderr)
            sys.exit(WRONG_COMMAND)
        print(f"{done} of {count} shards done", file=sys.stderr)


def extract(options: argparse.Namespace, arguments: list[str]) -> int:
    command = [options.program, "extract"]
    listing = b""
    if options.files_from is not None:
        listing = sys.stdin.buffer.read() if options.files_from == "-" else Path(options.files_from).read_bytes()
        command += ["--files-from", "-"]
    command += arguments

    with Client(options.scheduler) as client:
        if not client.nthreads():
            print("Waiting for a worker.", file=sys.stderr)
            client.wait_for_workers(1)
        count = options.shards or SHARDS_PER_THREAD * sum(client.nthreads().values())
        run_shards(client, [*command, "--jobs", options.jobs], listing, count)
    # This run takes over the shards' results, reads whatever they lack, and writes the reports.
    return subprocess.run(command, input=listing).returncode


def main() -> int:
    try:
        return extract(*parse_arguments())
    except (OSError, ValueError) as error:
        print(f"redseal-dask: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("Stopped. The same command resumes.", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
