#!/usr/bin/python3
"""Times redseal beside a tuned OpenCV hue recipe (baseline.cpp) and beside JPEG decoding alone (decode.cpp).

    bench/speed.py                     # on generated pages
    bench/speed.py scans/*.jpg         # on your own

jpeg is a batch of the pages of 2 megapixels or more, and small a batch of the others. The remaining cases take the
first eight large pages: single starts a process for each, and the rest save them in that format first. For pdf the
recipe follows pdftoppm at 300 dpi.

Times are the best wall time of alternating runs on all cores. Memory is the sum of the resident peaks of a program's
processes, read in a separate run. Needs Linux, python3-pil and poppler-utils.
"""
import contextlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable

from PIL import Image

from programs import Command, call, generate, option_parser, positive

CASES = ("jpeg", "single", "small", "progressive", "png", "tiff", "pdf")
LARGE_PIXELS = 2_000_000
CONVERTED_PAGES = 8
JPEG_QUALITY = 88
PDF_DPI = 300
COLUMNS = ("case", "pages", "seals", "redseal ms/page", "recipe ms/page", "decoding ms/page", "times faster",
           "times decoding", "redseal MB", "recipe MB")

Runner = Callable[[Command], object]


def pages_for(case: str, pages: list[Path]) -> list[Path]:
    def is_large(page: Path) -> bool:
        with Image.open(page) as image:
            return bool(image.width * image.height >= LARGE_PIXELS)

    chosen = [page for page in pages if is_large(page) != (case == "small")]
    return chosen if case in ("jpeg", "small") else chosen[:CONVERTED_PAGES]


def save_inputs(case: str, pages: list[Path], folder: Path) -> list[Path]:
    folder.mkdir()
    for number, page in enumerate(pages):
        stem = folder / f"{number:06}"
        with Image.open(page) as image:
            if case == "pdf":
                image.convert("RGB").save(folder / "scan.pdf", append=number > 0, resolution=PDF_DPI)
            elif case == "png":
                image.convert("RGB").save(f"{stem}.png", compress_level=3)
            elif case == "tiff":
                image.convert("RGB").save(f"{stem}.tif", compression="tiff_lzw")
            elif case == "progressive" or image.format != "JPEG":
                image.convert("RGB").save(f"{stem}.jpg", quality=JPEG_QUALITY, progressive=case == "progressive")
            else:
                shutil.copy(page, f"{stem}.jpg")
    return sorted(folder.iterdir())


def run_side(side: str, case: str, files: list[Path], build: Path, out: Path, run: Runner) -> None:
    if side == "recipe" and case == "pdf":
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(run, [("pdftoppm", half, "-r", PDF_DPI, files[0], out / "page") for half in ("-o", "-e")]))
        files = sorted(out.iterdir())
    for number, group in enumerate([[file] for file in files] if case == "single" else [files]):
        commands: dict[str, Command] = {
            "redseal": (build / "redseal", "extract", *group, "-o", out / str(number)),
            "recipe": (build / "bench-baseline", out, *group),
            "decoding": (build / "bench-decode", *group),
        }
        run(commands[side])


def note_peaks(pid: int, peaks: dict[int, int]) -> None:
    """Stores the most kilobytes that a process and each of its descendants has held."""
    with contextlib.suppress(OSError):  # It may end while we read.
        for peak in re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            peaks[pid] = int(peak)
        for task in os.listdir(f"/proc/{pid}/task"):
            for child in Path(f"/proc/{pid}/task/{task}/children").read_text().split():
                note_peaks(int(child), peaks)


def peak_megabytes(command: Command) -> float:
    peaks: dict[int, int] = {}
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            note_peaks(process.pid, peaks)
            time.sleep(0.001)
    return sum(peaks.values()) * 1024 / 1e6


def measure(case: str, pages: list[Path], build: Path, runs: int, work: Path) -> list[object]:
    files = save_inputs(case, pages, work / case)
    sides = ["redseal", "recipe"] + (["decoding"] if files[0].suffix == ".jpg" else [])
    best = dict.fromkeys(sides, float("inf"))
    for side in sides * runs:
        with tempfile.TemporaryDirectory(dir=work) as out:
            start = time.perf_counter()
            run_side(side, case, files, build, Path(out), lambda command: call(*command))
            best[side] = min(best[side], (time.perf_counter() - start) * 1000 / len(pages))

    memory: dict[str, list[float]] = {"redseal": [], "recipe": []}
    for side, peaks in memory.items():
        (work / side).mkdir()
        run_side(side, case, files, build, work / side, lambda command: peaks.append(peak_megabytes(command)))
    seals = len(list((work / "redseal").rglob("*.seal-*.png")))  # Skipping the work must not pass for speed.

    decoding = best.get("decoding")
    return [case, len(pages), seals, f"{best['redseal']:.1f}", f"{best['recipe']:.1f}",
            f"{decoding:.1f}" if decoding else "-", f"{best['recipe'] / best['redseal']:.2f}",
            f"{best['redseal'] / decoding:.2f}" if decoding else "-", *(round(max(peaks)) for peaks in memory.values())]


def print_row(cells: Command) -> None:
    widths = [max(map(len, CASES)), *map(len, COLUMNS[1:])]
    print("  ".join(f"{cell!s:>{width}}" for cell, width in zip(cells, widths)), flush=True)


def main() -> None:
    parser = option_parser(__doc__)
    parser.add_argument("pages", nargs="*", type=Path, metavar="IMAGE", help="JPEG, PNG or TIFF files of one page each")
    parser.add_argument("--case", action="append", choices=CASES, help="run only this case; may be repeated")
    parser.add_argument("--count", type=positive, default=48, help="pages to generate of each size (48)")
    parser.add_argument("--runs", type=positive, default=3, help="timed runs of each program (3)")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        pages = options.pages or [page for dpi in (300, 100) for page in generate(
            options.build, Path(folder) / str(dpi), "office", options.count, "--dpi", dpi)]
        print_row(COLUMNS)
        for case in options.case or CASES:
            if chosen := pages_for(case, pages):
                with tempfile.TemporaryDirectory() as work:
                    print_row(measure(case, chosen, options.build, options.runs, Path(work)))
            else:
                print(f"{case}: no page has the size for this case", file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
