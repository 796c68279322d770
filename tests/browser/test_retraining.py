"""The whole loop: see a mistake, mark it, retrain, save, and use the model on another page."""

import json
from pathlib import Path

from browser import Browser
from PIL import Image
from PIL.ImageFilter import MinFilter
from programs import Sheet, Start, overlap, run, until

# The middle of the pre-printed mark, in pixels.
MARK = (164, 133)


def retrain_and_save(browser: Browser, scans: Path) -> Path:
    browser.press("r")
    browser.find("#figures table")
    browser.find("#save").click()
    browser.wait_for("#model-state", "Retrained and saved")
    model = scans / "redseal-corrections" / "model.json"
    assert str(model) in browser.texts("#command")[0]
    return model


def figures(browser: Browser) -> list[int]:
    """Found, missed and false, each before and after."""
    return [int(text) for text in browser.texts("#figures th + td, #figures td + td")[:6]]


def test_unlearns_a_false_find(browser: Browser, start: Start, scans: Path, tmp_path: Path, forms: list[Sheet]) -> None:
    first, second = forms
    assert not second.is_read_right(tmp_path / "before")
    scan = first.copy_to(scans)
    browser.open(start().url)
    assert browser.count(".card a[download]") == 2

    browser.press("n")
    browser.drag(MARK)
    browser.wait_for(".card", "Retrain to teach the model")
    browser.press("c")
    browser.wait_for(".card", "Confirmed")
    model = retrain_and_save(browser, scans)

    browser.wait_for(".card", "The model leaves it out")
    assert figures(browser) == [1, 1, 0, 0, 1, 0]
    assert second.is_read_right(tmp_path / "after", "--model", model)
    assert scan.read_bytes() == first.image.read_bytes()
    run("redseal", "train", scans, "--from", "default", "-o", tmp_path / "trained.json")
    assert (tmp_path / "trained.json").read_text() == model.read_text()


def test_learns_from_brush_strokes_alone(start: Start, scans: Path, green_forms: list[Sheet]) -> None:
    sheet = green_forms[0]
    sheet.copy_to(scans)
    server = start()
    mask = Image.open(sheet.image.parents[1] / "masks" / f"{sheet.image.stem}.png").convert("L")
    deep_in_ink = [divmod(i, mask.width)[::-1] for i, ink in enumerate(mask.filter(MinFilter(3)).getdata()) if ink]
    for point in deep_in_ink[::len(deep_in_ink) // 30]:
        server.call("POST", "edit", json.dumps({"type": "ink", "width": 2, "points": [point]}), document=0, page=1)
    server.call("POST", "retrain")

    compared = server.call("GET", "figures")
    assert compared["before"]["ink_f1"] == 0 and compared["after"]["ink_f1"] > 0.8
    [seal] = server.call("GET", "page", document=0, page=1)["seals"]
    assert overlap(seal["box"], sheet.seal) > 0.8


def test_learns_a_missed_seal(browser: Browser, start: Start, scans: Path, tmp_path: Path,
                              green_forms: list[Sheet]) -> None:
    first, second = green_forms
    assert not second.is_read_right(tmp_path / "before")
    first.copy_to(scans)
    browser.open(start().url)
    assert browser.count(".card a[download]") == 0

    browser.press("b")
    browser.drag_around(first.seal, margin=30)
    browser.wait_for(".card", "Missed seal")
    model = retrain_and_save(browser, scans)

    browser.wait_for(".card", "Confirmed")
    assert figures(browser) == [0, 1, 1, 0, 0, 0]
    assert second.is_read_right(tmp_path / "after", "--model", model)

    browser.find("#revert").click()
    browser.wait_for(".card", "Missed seal")
    until(lambda: browser.texts("#model-state") == ["Starting model"])
