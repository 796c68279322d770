"""Runs the programs that the measurements need."""
import argparse
import subprocess
import sys
from pathlib import Path
from typing import Sequence

Command = Sequence[object]


def option_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=lambda text: Path(text).resolve(), metavar="DIR",
                        default=Path(__file__).resolve().parent.parent / "build",
                        help="a build folder configured with -DREDSEAL_TOOLS=ON (build)")
    return parser


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def call(*command: object) -> str:
    """Returns what the command printed, or ends this program with the reason why it failed."""
    try:
        done = subprocess.run([str(word) for word in command], capture_output=True, text=True, errors="replace")
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error.strerror}. --help says what this measurement needs.")
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed with status {done.returncode}:\n{done.stderr}")
    return done.stdout


def generate(build: Path, folder: Path, kind: str, count: int, *options: object) -> list[Path]:
    """Draws pages with seeds far from those that the default model was trained on."""
    call(build / "redseal-generate", "-o", folder, "--kind", kind, "--count", count, "--seed", 900_000_000, *options)
    return sorted(folder.glob("images/*.jpg"))
