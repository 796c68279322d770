#!/usr/bin/python3
"""Times the installed Python module beside the program, on the same files.

    bench/module.py scans/*.jpg

Each figure is the best of alternating runs, in milliseconds a page. The program's includes its start and writing its
results. The module's is taken in this process, with the files spread over as many threads as the program has jobs.
"""
import os
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import redseal
from programs import call, option_parser, positive


def cpu_and_wall(work: Callable[[], object]) -> tuple[float, float]:
    cpu, wall = sum(os.times()[:4]), time.perf_counter()
    work()
    return sum(os.times()[:4]) - cpu, time.perf_counter() - wall


def main() -> None:
    parser = option_parser(__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--jobs", type=positive, default=os.cpu_count())
    parser.add_argument("--runs", type=positive, default=5)
    options = parser.parse_args()

    def program() -> None:
        with tempfile.TemporaryDirectory() as output:
            call(options.build / "redseal", "extract", *options.files, "-o", output, "--jobs", options.jobs)

    def module() -> int:
        with ThreadPoolExecutor(options.jobs) as pool:
            return sum(map(len, pool.map(redseal.extract, options.files)))

    pages = module()
    runs = [(cpu_and_wall(program), cpu_and_wall(module)) for _ in range(options.runs)]
    for name, times in zip(("program", "module"), zip(*runs)):
        cpu, wall = (1000 * min(seconds) / pages for seconds in zip(*times))
        print(f"{name:8} CPU {cpu:6.1f}  wall {wall:6.1f}")


if __name__ == "__main__":
    main()
