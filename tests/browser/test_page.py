"""Looking at pages and correcting them."""

import json
import os
from pathlib import Path

import pytest
from browser import Browser
from PIL import Image
from programs import Sheet, Start, run, until
from selenium.webdriver.common.keys import Keys


def test_layers_zoom_and_grounds(browser: Browser, start: Start, scans: Path, forms: list[Sheet]) -> None:
    forms[0].copy_to(scans)
    browser.open(start().url)
    ink = until(lambda: browser.pixels("red"))
    boxes = browser.pixels("blue")
    browser.press("2")
    until(lambda: browser.pixels("blue") > boxes + ink / 2)
    browser.press("3")
    until(lambda: browser.pixels("blue") < boxes + ink / 10 and browser.pixels("red") < ink / 4)

    browser.press("1")
    browser.find(".card .picture").click()
    until(lambda: browser.pixels("red") > 2 * ink)
    browser.press("0")
    until(lambda: browser.pixels("red") < 1.2 * ink)

    browser.find("#grounds [value=dark]").click()
    assert browser.find(".card .picture").value_of_css_property("background-color") == "rgba(33, 31, 30, 1)"


def test_downloads_what_extract_writes(browser: Browser, start: Start, scans: Path, tmp_path: Path,
                                       forms: list[Sheet]) -> None:
    scan = forms[0].copy_to(scans, "合同.jpg")
    seal = json.loads(run("redseal", "extract", scan, "-o", tmp_path / "out", "--json"))["seals"][0]
    browser.open(start().url)
    assert "{:.1f} × {:.1f} mm".format(*seal["size_mm"]) in browser.texts(".card")[0]
    browser.find(".card a[download]").click()
    download = browser.downloads / "合同.jpg.seal-1.png"
    until(lambda: download.exists() and download.stat().st_size)
    assert download.read_bytes() == Path(seal["image"]).read_bytes()


def test_strokes_are_saved_undone_and_erased(browser: Browser, start: Start, scans: Path, forms: list[Sheet]) -> None:
    forms[0].copy_to(scans)
    foreign = scans / "page.json"
    foreign.write_bytes(forms[0].image.with_suffix(".json").read_bytes())
    before = {file: file.read_bytes() for file in scans.iterdir()}
    scribbles = scans / "redseal-corrections" / "page.jpg.p1.scribbles.png"
    server = start()
    browser.open(server.url)
    browser.press("i")
    browser.drag((400, 400), (500, 400))
    browser.wait_for("#saving", "Corrections saved")
    assert scribbles.exists()
    browser.press("z", control=True)
    until(lambda: not scribbles.exists() and browser.count("#redo:enabled") and not browser.pixels("green"))
    browser.press("y", control=True)
    until(scribbles.exists)

    browser.open(server.url)
    until(lambda: browser.pixels("green"))
    for key in "e]]]":
        browser.press(key)
    browser.drag((390, 400), (510, 400))
    until(lambda: not list(scribbles.parent.iterdir()))
    assert {file: file.read_bytes() for file in before} == before


def test_a_doubt_ranks_its_page_and_can_be_confirmed(browser: Browser, start: Start, scans: Path) -> None:
    run("redseal-generate", "-o", scans, "--kind", "scroll", "--count", 4)
    for annotation in scans.glob("images/*.json"):
        annotation.unlink()
    server = start()
    rows = server.ranked_rows()
    pages = [server.call("GET", "page", document=row["document"], page=1) for row in rows]
    closest = [min(max(find["score"], 1 - find["score"]) for find in page["seals"] + page["doubts"]) for page in pages]
    assert [row["rank"]["certainty"] for row in rows] == pytest.approx(sorted(closest))

    page = next(page for page in pages if page["doubts"])
    browser.open(server.url)
    browser.find(f".row[title^='{page['name']}']").click()
    box = ",".join(map(str, page["doubts"][0]["box"]))
    browser.find(f".card[data-box='{box}'] [value=seal]").click()
    browser.wait_for(f".card[data-box='{box}']", "Missed seal")
    assert browser.count(f".card[data-box='{box}']") == 1


def test_names_stay_text(browser: Browser, start: Start, scans: Path, forms: list[Sheet]) -> None:
    name = "<img src=x id=injected> & \"印\".jpg"
    forms[0].copy_to(scans, name)
    forms[0].copy_to(scans, os.fsdecode(b"gbk-\xd3\xa1\xd5\xc2.jpg"))
    (scans / "<i id=injected>.jpg").write_bytes(b"\xff\xd8\xff")
    browser.open(start().url)
    browser.find(".row.failed")
    assert name in browser.texts(".row b") and browser.count(".row") == 3
    browser.drop("<b id=injected>.png", b"no picture")
    browser.wait_for("#toast-title", "<b id=injected>.png cannot be read")
    assert browser.count("#injected") == 0


def test_lists_every_page_of_a_pdf_or_tiff(browser: Browser, start: Start, scans: Path, forms: list[Sheet]) -> None:
    first, second = (Image.open(form.image) for form in forms)
    for name in ("a.pdf", "b.tif"):
        first.save(scans / name, save_all=True, append_images=[second])
    server = start()
    pages = sorted((row["name"], row["page"], row["error"]) for row in server.ranked_rows())
    assert pages == [("a.pdf", 1, None), ("a.pdf", 2, None), ("b.tif", 1, None), ("b.tif", 2, None)]

    browser.open(server.url)
    seen = set()
    for _ in pages:
        shown = until(lambda: {(*browser.texts("#name, #facts"),)} - seen - {("", "")})
        seen |= shown
        browser.wait_for_page()
        browser.press("c")
        browser.find("#checked:checked")
        browser.press("j")
    until(lambda: browser.count(".row.checked") == 4)
    saved = sorted(file.name for file in (scans / "redseal-corrections").iterdir())
    assert saved == ["a.pdf.p1.json", "a.pdf.p2.json", "b.tif.p1.json", "b.tif.p2.json"]


def test_a_long_list_draws_only_what_shows(browser: Browser, start: Start, scans: Path) -> None:
    for number in range(10_000):
        (scans / f"{number:05}.png").touch()
    server = start()
    server.ranked_rows()
    browser.open(server.url)
    browser.wait_for("#ranking", "10,000 pages")
    browser.driver.execute_script("document.getElementById('list').scrollTop = 1e9")
    browser.wait_for(".row", "09999.png")
    assert browser.count(".row") < 100
    browser.find("#search").send_keys("0432", Keys.ENTER)
    until(lambda: browser.count(".row") == 11)


def test_an_empty_folder_takes_a_dropped_file(browser: Browser, start: Start, forms: list[Sheet]) -> None:
    browser.open(start().url)
    browser.wait_for("#notice", "No pages in this folder")
    browser.press("r")
    browser.wait_for("#toast", "Correct a page or mark it as fully checked first.")
    browser.drop("dropped.jpg", forms[0].image.read_bytes())
    browser.wait_for(".card", "Round seal")
    assert browser.texts("#name") == ["dropped.jpg"]


def test_says_what_went_wrong(browser: Browser, start: Start, scans: Path, forms: list[Sheet]) -> None:
    (scans / "cut.jpg").write_bytes(forms[0].image.read_bytes()[:20_000])
    server = start()
    browser.open(server.url.split("?")[0])
    browser.wait_for("#notice", "Open the whole address")
    browser.open(server.url)
    browser.wait_for("#notice", "This page cannot be opened")
    browser.wait_for("#notice", "the file ends")
    server.stop()
    browser.find("#rescan").click()
    browser.wait_for("#toast", "redseal has stopped")


def test_follows_the_browsers_language(start: Start, scans: Path, tmp_path: Path, forms: list[Sheet]) -> None:
    forms[0].copy_to(scans)
    browser = Browser(tmp_path, "zh-CN")
    try:
        browser.open(start().url)
        assert browser.find("html").get_attribute("lang") == "zh-CN"
        assert browser.texts("#retrain") == ["重新训练"]
        assert "圆形印章" in browser.texts(".card")[0]
    finally:
        browser.driver.quit()
