"""Checks arguments, so that a wrong one raises what it would elsewhere in Python."""

import os
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Path = str | os.PathLike[str]
Value = TypeVar("Value")


def check_range(name: str, value: float | None, low: float, high: float) -> None:
    if value is not None and not low <= value <= high:
        raise ValueError(f"{name} is {value}, not from {low} to {high}")


def one_of(name: str, word: str, choices: Mapping[str, Value]) -> Value:
    if word not in choices:
        raise ValueError(f"{name} is {word!r}, not one of {', '.join(choices)}")
    return choices[word]


def encoded(path: Path) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError("the path has a null byte")
    return name


def existing(path: Path) -> bytes:
    os.stat(path)
    return encoded(path)


def contiguous(image: NDArray[Any]) -> memoryview:
    if image.dtype.kind != "u" or image.itemsize > 2:
        raise TypeError(f"the image is {image.dtype}, not uint8 or uint16")
    if image.ndim < 2 or image.shape[2:] not in [(), (1,), (3,), (4,)] or image.size == 0:
        raise ValueError(f"the image's shape is {image.shape}, not (height, width) or (height, width, 1, 3 or 4)")
    return np.require(image, image.dtype.newbyteorder("="), ["C", "A"]).data
