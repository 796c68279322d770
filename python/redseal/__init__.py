"""Lifts red seals off scanned documents.

    for page in redseal.extract("contract.pdf"):
        for seal in page.seals:
            print(page.page, seal.box, seal.image.shape)

Arrays are RGB or RGBA, in and out, unless a call says order="bgr" as OpenCV needs.
"""

from . import _native
from ._extract import clean, clean_to_file, extract
from ._model import Model, train
from ._native import Error
from ._results import Page, Seal

__version__ = _native.version
__all__ = ["Error", "Model", "Page", "Seal", "clean", "clean_to_file", "extract", "train"]
