import os
import warnings
from collections.abc import Callable, Iterable
from typing import Literal

from . import _native
from ._arguments import Path, check_range, encoded, existing, one_of


class Model:
    """The trained perceptrons. Immutable, safe to share between threads, and pickled as the text of a model file."""

    def __init__(self, native: _native.Model) -> None:
        self._native = native

    @staticmethod
    def builtin() -> "Model":
        return Model(_native.Model.builtin())

    @staticmethod
    def load(file: Path) -> "Model":
        return Model(_native.Model.load(existing(file)))

    @staticmethod
    def from_json(text: str) -> "Model":
        return Model(_native.Model.from_json(text))

    def to_json(self) -> str:
        return self._native.to_json()

    def save(self, file: Path) -> None:
        """A different model already there is kept as NAME.old-1.json."""
        self._native.save(encoded(file))

    def __reduce__(self) -> tuple[Callable[[str], "Model"], tuple[str]]:
        return Model.from_json, (self.to_json(),)


# Pickles then name the public path, which later releases keep.
Model.__module__ = Model.from_json.__module__ = "redseal"


def train(data: Path | Iterable[Path], start: Model | None = None, *, labels: str | Iterable[str] = (),
          form: Literal["primal", "dual"] | None = None, variant: Literal["plain", "averaged", "margin"] | None = None,
          rate: float | None = None, epochs: int | None = None, seed: int = 1, variations: int | None = None,
          complete: bool = False, caution: float | None = None) -> Model:
    """Trains on one or more folders of annotated pages, from nothing or by fine-tuning `start`.

    The options are those of `redseal train`. Its notes, such as which images had no annotation, become warnings.
    """
    check_range("rate", rate, 1e-6, 1000)
    check_range("epochs", epochs, 1, 10_000)
    check_range("seed", seed, 0, 10**15)
    check_range("variations", variations, 0, 100)
    check_range("caution", caution, 0.01, 100)
    folders = [data] if isinstance(data, (str, os.PathLike)) else list(data)
    if not folders:
        raise ValueError("data names no folder")
    model, notes = _native.train(
        [existing(folder) for folder in folders], None if start is None else start._native,
        [labels] if isinstance(labels, str) else list(labels),
        None if form is None else one_of("form", form, _native.Form.__members__),
        None if variant is None else one_of("variant", variant, _native.Variant.__members__),
        rate, epochs, seed, variations, complete, caution)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return Model(model)
