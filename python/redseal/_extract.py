import os
from collections.abc import Callable
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Path, check_range, contiguous, encoded, existing, one_of
from ._model import Model
from ._results import Page, page_of

Source = Path | bytes | bytearray | memoryview | NDArray[np.uint8] | NDArray[np.uint16]
Order = Literal["rgb", "bgr"]
Result = TypeVar("Result")

MIN_SCORE = 0.5
MAX_MEGAPIXELS = 300


def _job(model: Model | None, order: Order, min_score: float, dpi: float | None, password: str,
         max_megapixels: float) -> _native.Job:
    if not isinstance(model, Model | None):
        raise TypeError(f"model is {type(model).__name__}, not redseal.Model: Model.load(file) reads one")
    check_range("min_score", min_score, 0, 1)
    check_range("dpi", dpi, 1, 100_000)
    check_range("max_megapixels", max_megapixels, 0.001, 100_000)
    rgb = one_of("order", order, {"rgb": True, "bgr": False})
    # Converted here, because the binding's own complaint about a type would quote the password.
    return _native.Job((model or Model.builtin())._native, rgb, float(min_score), dpi and float(dpi),
                       os.fsencode(password), float(max_megapixels))


def _read(source: Source, file: Callable[[bytes], Result], content: Callable[[memoryview], Result],
          array: Callable[[memoryview], Result]) -> Result:
    if isinstance(source, np.ndarray):
        return array(contiguous(source))
    if isinstance(source, (bytes, bytearray, memoryview)):
        return content(memoryview(bytes(source)))
    if isinstance(source, (str, os.PathLike)):
        return file(existing(source))
    raise TypeError(f"source is {type(source).__name__}, not a path, the bytes of a file or a NumPy array")


def extract(source: Source, model: Model | None = None, *, order: Order = "rgb", min_score: float = MIN_SCORE,
            dpi: float | None = None, unwrap: bool = False, white: bool = False,
            colour: tuple[int, int, int] | None = None, padding: int = 0, straighten: bool = False,
            seal_mm: float | None = None, password: str = "", max_megapixels: float = MAX_MEGAPIXELS) -> list[Page]:
    """The seals on each page of a file, of a file's bytes, or of an array, which is one page.

    `order` is the channel order of `source` and of the cut-outs; OpenCV's is "bgr". `colour` is always red, green,
    blue. The other options are those of `redseal extract`. A damaged or unsupported file raises redseal.Error.
    """
    check_range("padding", padding, 0, 2000)
    for channel in () if colour is None else colour:
        check_range("a channel of colour", channel, 0, 255)
    check_range("seal_mm", seal_mm, 1, 1000)
    job = _job(model, order, min_score, dpi, password, max_megapixels)
    job.set_cutouts(unwrap, white, colour, padding, straighten, seal_mm)
    return [page_of(page) for page in _read(source, job.extract_file, job.extract_bytes, job.extract_array)]


def clean(source: Source, model: Model | None = None, *, order: Order = "rgb", min_score: float = MIN_SCORE,
          dpi: float | None = None, password: str = "", max_megapixels: float = MAX_MEGAPIXELS) -> list[NDArray[Any]]:
    """Each page without its seals: upright uint8 in `order` from a file, and a copy of the same kind from an array."""
    job = _job(model, order, min_score, dpi, password, max_megapixels)
    return [np.asarray(page) for page in _read(source, job.clean_file, job.clean_bytes, job.clean_array)]


def clean_to_file(file: Path, output: Path, model: Model | None = None, *, min_score: float = MIN_SCORE,
                  dpi: float | None = None, password: str = "", max_megapixels: float = MAX_MEGAPIXELS) -> list[str]:
    """Writes the document without its seals, in the format that `output` names, over any file there but the input.

    Returns what changed besides the seals, such as that signatures were removed.
    """
    return _job(model, "bgr", min_score, dpi, password, max_megapixels).clean_to_file(existing(file), encoded(output))
