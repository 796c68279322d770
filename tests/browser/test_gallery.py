"""The gallery that `redseal extract` writes, opened from the disk."""

import subprocess
from pathlib import Path

from browser import Browser
from programs import BUILD, Sheet, until

MARKUP = "<img src=x onerror=fail()> #1 合同.jpg"
LOADED = "return [...document.images].every((image) => image.naturalWidth > 0)"


def test_the_gallery_shows_filters_and_pages(browser: Browser, forms: list[Sheet], scans: Path, tmp_path: Path) -> None:
    forms[0].copy_to(scans, MARKUP)
    for number in range(130):
        (scans / f"empty-{number:03}.jpg").touch()
    command = [str(BUILD / "redseal"), "extract", "scans", "-o", "out"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 1

    browser.driver.get((tmp_path / "out/index.html").as_uri())
    browser.wait_for("#position", "of 2")
    assert browser.texts("#filters button") == ["All 131", "Sealed 1", "No seal 0", "Unsure 0", "Failed 130"]

    browser.find("#filters :nth-child(2)").click()
    assert set(browser.texts(".name")) == {f"scans/{MARKUP}"}
    assert browser.count("img") == browser.count("figure")
    until(lambda: browser.driver.execute_script(LOADED))

    browser.find("#filters :nth-child(5)").click()
    browser.find("#next").click()
    assert browser.texts(".error") == ["the file is empty"] * 10
    browser.find("#search").send_keys("Y-007")
    assert browser.texts(".name") == ["scans/empty-007.jpg"]
