"""Runs the built programs. REDSEAL_BUILD names their folder if it is not build/."""

import http.client
import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qs, urlencode, urlsplit

BUILD = Path(os.environ.get("REDSEAL_BUILD", Path(__file__).parents[2] / "build"))
PATIENCE = 60

Box = list[int]
T = TypeVar("T")


def run(program: str, *arguments: object) -> str:
    command = [str(BUILD / program), *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=PATIENCE).stdout


def until(condition: Callable[[], T]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def overlap(a: Box, b: Box) -> float:
    width, height = (max(0, min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i])) for i in (0, 1))
    return width * height / (a[2] * a[3] + b[2] * b[3] - width * height)


@dataclass
class Sheet:
    """A generated page with one seal."""

    image: Path
    seal: Box

    def copy_to(self, folder: Path, name: str = "page.jpg") -> Path:
        return Path(shutil.copy(self.image, folder / name))

    def is_read_right(self, output: Path, *options: object) -> bool:
        seals = json.loads(run("redseal", "extract", self.image, "-o", output, "--json", *options))["seals"]
        return len(seals) == 1 and overlap(seals[0]["box"], self.seal) > 0.8


def generate(folder: Path, kind: str, count: int) -> list[Sheet]:
    run("redseal-generate", "-o", folder, "--kind", kind, "--count", count)
    sheets = []
    for file in sorted(folder.glob("images/*.json")):
        annotation = json.loads(file.read_text())
        [seal] = [shape for shape in annotation["shapes"] if shape["label"] == "seal"]
        (left, top), (right, bottom) = seal["points"]
        sheets.append(Sheet(file.parent / annotation["imagePath"], [left, top, right - left, bottom - top]))
    return sheets


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes


class Server:
    """A running `redseal studio`."""

    def __init__(self, folder: Path, *options: object) -> None:
        command = [str(BUILD / "redseal"), "studio", str(folder), *map(str, options)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.url = self.process.stdout.readline().strip()
        self.port = urlsplit(self.url).port
        self.token = parse_qs(urlsplit(self.url).query)["token"][0]

    def stop(self) -> None:
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)
        assert self.process.returncode == 0

    def send(self, method: str, target: str, body: Any = None, **headers: str) -> Reply:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, target, body, headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def address(self, endpoint: str, **query: object) -> str:
        return f"/api/{endpoint}?{urlencode({'token': self.token, **query})}"

    def call(self, method: str, endpoint: str, body: str | None = None, **query: object) -> Any:
        reply = self.send(method, self.address(endpoint, **query), body)
        assert reply.status == 200, reply.body
        return json.loads(reply.body)

    def ranked_rows(self) -> Any:
        def finished() -> Any:
            listing = self.call("GET", "pages", filter="all", offset=0, limit=100)
            return listing["ranked"] == listing["total"] and listing

        return until(finished)["rows"]


Start = Callable[..., Server]
