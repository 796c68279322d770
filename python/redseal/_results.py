from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from . import _native

Image = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Seal:
    """Pixels are those of the upright page."""

    box: tuple[int, int, int, int]
    """x, y, width, height, tight around the ink."""
    shape: Literal["round", "oval", "rect", "other"]
    score: float
    partial: bool
    """Cut by the edge of the page."""
    ink: tuple[int, int, int]
    """Always red, green, blue."""
    size_mm: tuple[float, float] | None
    image_dpi: float | None
    """Prints `image` and `ring_text` at the seal's true size."""
    image: Image = field(repr=False)
    """Four channels with straight alpha last. Of the box's size unless padded or straightened."""
    mask: Image = field(repr=False)
    """Of the box's size, 255 on ink."""
    ring_text: Image | None = field(repr=False)
    """A grey strip for OCR; only with `unwrap`, for round and oval seals."""


@dataclass(frozen=True, eq=False)
class Page:
    page: int
    """From 1."""
    width: int
    height: int
    dpi: float | None
    colour: bool
    """On a grey page, finding no seal proves nothing."""
    unsure: bool
    """Something on the page came close to counting as a seal."""
    seals: list[Seal]

    def mask(self) -> Image:
        """Of the page's size, 255 on the ink of the seals."""
        mask = np.zeros((self.height, self.width), np.uint8)
        for seal in self.seals:
            x, y, width, height = seal.box
            mask[y:y + height, x:x + width] |= seal.mask
        return mask


def page_of(result: _native.Page) -> Page:
    page = result.fields()
    seals = [Seal(**{name: np.asarray(value) if isinstance(value, _native.Pixels) else value
                     for name, value in seal.items()}) for seal in page.pop("seals")]
    return Page(**page, seals=seals)
