"""Works the studio's page in headless Chromium, with the mouse and keys as a user does."""

import os
import shutil
from pathlib import Path
from typing import Any

from programs import Box, until
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--window-size=1440,1040"]

# Where the page's own camera puts a point of a fitted page.
ON_SCREEN = """
const [size, point, done] = arguments;
import("./camera.js").then(({ Camera }) => {
  const { x, y, width, height } = document.getElementById("canvas").getBoundingClientRect();
  const camera = Object.assign(new Camera(), { view: [width, height], page: size });
  camera.frame([0, 0, ...size], 1);
  done(camera.toScreen(point).map((value, axis) => Math.round(value + [x, y][axis])));
});"""

COUNT_PIXELS = """
const [channel] = arguments;
const canvas = document.getElementById("canvas");
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
let count = 0;
for (let i = 0; i < data.length; i += 4) {
  const others = [0, 1, 2].filter((other) => other !== channel).map((other) => data[i + other]);
  if (data[i + 3] === 255 && data[i + channel] > Math.max(...others) + 40) ++count;
}
return count;"""

DROP = """
const [name, bytes] = arguments;
const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));"""


def installed(program: str) -> str:
    path = shutil.which(program)
    assert path, f"{program} is not on the PATH"
    return path


class Browser:
    def __init__(self, downloads: Path, language: str = "en-GB") -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = installed("chromium")
        # Chromium refuses to run as root inside its sandbox.
        for flag in FLAGS + [f"--accept-lang={language}"] + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.downloads = downloads
        self.driver = webdriver.Chrome(service=Service(installed("chromedriver")), options=options)

    def open(self, url: str) -> None:
        self.driver.get(url)
        self.wait_for_page()

    def wait_for_page(self) -> None:
        until(lambda: self.count("#notice[hidden], #notice[aria-busy=false]"))

    def find(self, selector: str) -> WebElement:
        return until(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector))[0]

    def texts(self, selector: str) -> Any:
        script = "return [...document.querySelectorAll(arguments[0])].map((found) => found.textContent)"
        return self.driver.execute_script(script, selector)

    def count(self, selector: str) -> int:
        return len(self.texts(selector))

    def wait_for(self, selector: str, words: str) -> None:
        until(lambda: any(words in text for text in self.texts(selector)))

    def press(self, key: str, control: bool = False) -> None:
        keys = webdriver.ActionChains(self.driver)
        (keys.key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL) if control else keys.send_keys(key)).perform()

    def drag(self, *points: tuple[float, float]) -> None:
        """Along points of the fitted page. One point is a click."""
        size = [int(word) for word in self.texts("#facts")[0].split(" · ")[0].split() if word.isdigit()]
        actions = ActionBuilder(self.driver, duration=0)
        for index, point in enumerate(points):
            actions.pointer_action.move_to_location(*self.driver.execute_async_script(ON_SCREEN, size, point))
            if index == 0:
                actions.pointer_action.pointer_down()
        actions.pointer_action.pointer_up()
        actions.perform()

    def drag_around(self, box: Box, margin: int) -> None:
        x, y, width, height = box
        self.drag((x - margin, y - margin), (x + width + margin, y + height + margin))

    def drop(self, name: str, content: bytes) -> None:
        self.driver.execute_script(DROP, name, list(content))

    def pixels(self, colour: str) -> int:
        """How many pixels of the canvas are clearly red, green or blue."""
        return int(self.driver.execute_script(COUNT_PIXELS, ["red", "green", "blue"].index(colour)))

    def script_errors(self) -> list[str]:
        """Since the last call. Failed requests are left out, since the page reports those itself."""
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["source"] != "network"]
