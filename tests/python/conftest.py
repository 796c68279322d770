"""The tests import the installed module, and compare it with the program in REDSEAL_BUILD."""

import os
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def program() -> Path:
    return Path(os.environ.get("REDSEAL_BUILD", SOURCE / "build")).resolve() / "redseal"


@pytest.fixture(scope="session")
def samples() -> Path:
    return SOURCE / "samples"


@pytest.fixture(scope="session")
def contract(samples: Path) -> Path:
    return samples / "images/contract.jpg"
