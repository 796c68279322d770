import json
import os
import pickle
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import redseal
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]


@pytest.fixture(scope="module")
def rgb(contract: Path) -> Array:
    return np.asarray(Image.open(contract))


def summary(pages: list[redseal.Page]) -> list[object]:
    seals = [(page.page, seal.box, seal.score, seal.image.tobytes()) for page in pages for seal in page.seals]
    assert seals
    return list(seals)


def redness(image: Array, mask: Array) -> float:
    return float((image[..., 0].astype(int) - image[..., 1])[mask > 0].mean())


def test_results_equal_the_programs(program: Path, contract: Path, tmp_path: Path) -> None:
    record = json.loads(subprocess.check_output([program, "extract", contract, "-o", tmp_path, "--json", "--mask"]))
    [page] = redseal.extract(contract)
    assert (page.width, page.height, page.dpi) == (record["width"], record["height"], record["dpi"])
    assert np.array_equal(page.mask(), np.asarray(Image.open(record["mask"]).convert("L")))
    assert page.seals
    for seal, expected in zip(page.seals, record["seals"], strict=True):
        assert (list(seal.box), seal.shape) == (expected["box"], expected["shape"])
        assert "#" + bytes(seal.ink).hex() == expected["ink"]
        assert np.array_equal(seal.image, np.asarray(Image.open(expected["image"])))


def test_every_kind_of_path_and_bytes_gives_the_same(contract: Path, tmp_path: Path) -> None:
    not_utf8 = shutil.copy(contract, tmp_path / os.fsdecode(b"\xba\xcf\xcd\xac.jpg"))
    content = contract.read_bytes()
    for source in (str(contract), not_utf8, content, bytearray(content), memoryview(content)):
        assert summary(redseal.extract(source)) == summary(redseal.extract(contract))


@pytest.mark.parametrize("view", [
    np.asfortranarray,
    lambda image: image[::-1, ::-1, ::-1].copy()[::-1, ::-1, ::-1],
    lambda image: np.repeat(image, 2, axis=1)[:, ::2],
    lambda image: np.dstack([image, np.full(image.shape[:2], 255, np.uint8)]),
    lambda image: (image.astype(np.uint16) * 257).astype(">u2"),
])
def test_the_layout_of_an_array_does_not_matter(rgb: Array, view: Callable[[Array], Array]) -> None:
    assert summary(redseal.extract(view(rgb))) == summary(redseal.extract(rgb))


def test_bgr_goes_in_and_comes_out(rgb: Array) -> None:
    seal = redseal.extract(rgb)[0].seals[0]
    swapped = redseal.extract(rgb[..., ::-1], order="bgr")[0].seals[0]
    assert np.array_equal(swapped.image[..., [2, 1, 0, 3]], seal.image)
    assert swapped.ink == seal.ink
    assert np.array_equal(redseal.clean(rgb[..., ::-1], order="bgr")[0][..., ::-1], redseal.clean(rgb)[0])


def test_a_grey_array_is_a_page_without_colour(rgb: Array) -> None:
    [page] = redseal.extract(rgb[..., 1])
    assert not page.colour and page.seals == []


def test_cutout_options_take_effect(rgb: Array) -> None:
    [page] = redseal.extract(rgb, padding=5, colour=(1, 2, 3), unwrap=True, dpi=254)
    seal = next(seal for seal in page.seals if seal.shape == "round")
    assert seal.image.shape == (seal.box[3] + 10, seal.box[2] + 10, 4)
    assert (seal.image[seal.image[..., 3] > 0][:, :3] == (1, 2, 3)).all()
    assert seal.ring_text is not None and seal.ring_text.ndim == 2
    assert seal.size_mm == pytest.approx((seal.box[2] / 10, seal.box[3] / 10), rel=0.05)


@pytest.mark.parametrize("order", ["rgb", "bgr"])
def test_cleaning_leaves_the_callers_array_alone(rgb: Array, order: Any) -> None:
    given = (rgb if order == "rgb" else rgb[..., ::-1]).copy()
    before = given.copy()
    [cleaned] = redseal.clean(given, order=order)
    assert np.array_equal(given, before) and not np.array_equal(cleaned, before)


def test_cleaning_takes_the_ink_off(contract: Path, rgb: Array, tmp_path: Path) -> None:
    mask = redseal.extract(contract)[0].mask()
    assert redseal.clean_to_file(contract, tmp_path / "clean.png") == []
    written = np.asarray(Image.open(tmp_path / "clean.png"))
    for cleaned in (*redseal.clean(rgb), *redseal.clean(contract), *redseal.clean(contract.read_bytes()), written):
        assert cleaned.shape == rgb.shape
        assert abs(redness(cleaned, mask)) < redness(rgb, mask) / 4


@pytest.mark.parametrize("name", ["scan.pdf", "scan.tif"])
def test_a_document_gives_its_pages_in_order(rgb: Array, tmp_path: Path, name: str) -> None:
    sealed, blank = Image.fromarray(rgb), Image.new("RGB", (600, 800), "white")
    blank.save(tmp_path / name, save_all=True, append_images=[sealed, blank, sealed], resolution=150)
    for source in (tmp_path / name, (tmp_path / name).read_bytes()):
        pages = redseal.extract(source)
        assert [(page.page, bool(page.seals)) for page in pages] == [(1, False), (2, True), (3, False), (4, True)]
        assert [page.shape for page in redseal.clean(source)] == [(800, 600, 3), rgb.shape] * 2
        with pytest.raises(redseal.Error, match="^page 2: .* over the limit"):
            redseal.extract(source, max_megapixels=0.5)


@pytest.mark.parametrize("source, options, error, words", [
    ("absent.jpg", {}, FileNotFoundError, "absent.jpg"),
    (b"", {}, redseal.Error, "empty"),
    (7, {}, TypeError, "source is int"),
    (np.zeros((9, 9, 3)), {}, TypeError, "float64"),
    (np.zeros((3, 9, 9), np.uint8), {}, ValueError, "shape"),
    (np.zeros((0, 9, 3), np.uint8), {}, ValueError, "shape"),
    (b"", {"order": "RGB"}, ValueError, "rgb, bgr"),
    (b"", {"min_score": float("nan")}, ValueError, "min_score"),
    (b"", {"padding": -1}, ValueError, "padding"),
    (b"", {"colour": (300, 0, 0)}, ValueError, "colour"),
    (b"", {"model": "mine.json"}, TypeError, "Model.load"),
])
def test_bad_arguments_raise_ordinary_exceptions(source: Any, options: Any, error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        redseal.extract(source, **options)


def test_a_damaged_file_is_named_whatever_its_name(contract: Path, tmp_path: Path) -> None:
    cut = tmp_path / os.fsdecode(b"cut\xff.jpg")
    cut.write_bytes(contract.read_bytes()[:20_000])
    with pytest.raises(redseal.Error, match="ends") as raised:
        redseal.extract(cut)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_other_threads_run_during_a_call(contract: Path) -> None:
    content = contract.read_bytes()
    redseal.extract(content)  # What a first call imports would give up the GIL too.
    interleaved = threading.Event()
    calls_left = iter(range(100))

    def call_until_interleaved() -> None:
        while not interleaved.is_set() and next(calls_left, None) is not None:
            redseal.extract(content)

    caller = threading.Thread(target=call_until_interleaved)
    interval = sys.getswitchinterval()
    # With no forced switches, this thread goes on before the calls run out only if they give up the GIL.
    sys.setswitchinterval(1000)
    try:
        caller.start()
        interleaved.set()
        caller.join()
    finally:
        sys.setswitchinterval(interval)
    assert list(calls_left)


def test_threads_share_a_model(contract: Path) -> None:
    model = redseal.Model.builtin()
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: summary(redseal.extract(contract, model)), range(8)))
    assert results == [summary(redseal.extract(contract))] * 8


def test_models_and_results_survive_pickling(contract: Path) -> None:
    model = pickle.loads(pickle.dumps(redseal.Model.builtin()))
    pages = pickle.loads(pickle.dumps(redseal.extract(contract, model)))
    assert summary(pages) == summary(redseal.extract(contract))


def test_training_gives_the_programs_model(program: Path, samples: Path, contract: Path, tmp_path: Path) -> None:
    for file in ("images/contract.jpg", "images/contract.json", "masks/contract.png"):
        (tmp_path / "data" / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(samples / file, tmp_path / "data" / file)
    subprocess.run([program, "train", "data", "-o", "program.json", "--from", "default", "--no-compare", "--seed", "7",
                    "--epochs", "3", "--variant", "margin"], cwd=tmp_path, check=True)
    model = redseal.train(tmp_path / "data", redseal.Model.builtin(), seed=7, epochs=3, variant="margin")
    model.save(tmp_path / "module.json")
    assert (tmp_path / "module.json").read_bytes() == (tmp_path / "program.json").read_bytes()
    assert model.to_json() != redseal.Model.builtin().to_json()
    assert pickle.loads(pickle.dumps(model)).to_json() == model.to_json()
    assert redseal.extract(contract, redseal.Model.load(tmp_path / "module.json"))[0].seals


def test_the_package_is_marked_as_typed() -> None:
    assert {"py.typed", "_native.pyi"} <= {file.name for file in Path(redseal.__file__).parent.iterdir()}
