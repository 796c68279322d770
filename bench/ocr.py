#!/usr/bin/python3
"""Measures how well Tesseract reads the print under a seal: sealed, after `redseal extract --clean`, and never sealed.

Each generated page has English text and one seal. The words whose centres lie in the seal's box are cut out line by
line and read. Accuracy is one minus the edit distance over the number of true characters, with a floor of zero for
each line. Needs python3-pil, tesseract-ocr and tesseract-ocr-eng.
"""
import itertools
import json
import os
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from programs import call, generate, option_parser, positive

MARGIN = 12  # Tesseract misreads characters that touch the edge of a picture.


class Text(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    text: str


def lines_under_seal(page: Path) -> list[Text]:
    (left, top), (right, bottom) = json.loads(page.with_suffix(".json").read_text())["shapes"][0]["points"]
    rows = [row.split("\t") for row in (page.parent.parent / "words" / f"{page.stem}.tsv").read_text().splitlines()]
    words = [Text(int(row[0]), int(row[1]), int(row[2]), int(row[3]), row[4]) for row in rows]
    covered = [word for word in words
               if left <= (word.left + word.right) / 2 < right and top <= (word.top + word.bottom) / 2 < bottom]
    lines = [list(line) for _, line in itertools.groupby(covered, lambda word: word.top)]
    return [line[0]._replace(right=line[-1].right, text=" ".join(word.text for word in line)) for line in lines]


def edit_distance(first: str, second: str) -> int:
    row = list(range(len(second) + 1))
    for done, character in enumerate(first, 1):
        above, row = row, [done]
        for column, other in enumerate(second):
            row.append(min(above[column + 1] + 1, row[column] + 1, above[column] + (character != other)))
    return row[-1]


def accuracy(pages: list[Path], lines: list[list[Text]], work: Path) -> float:
    strips: list[Path] = []
    for page, page_lines in zip(pages, lines, strict=True):
        with Image.open(page) as image:
            for line in page_lines:
                strips.append(work / f"strip-{len(strips)}.png")
                strip = image.crop((line.left, line.top, line.right, line.bottom))
                ImageOps.expand(strip, MARGIN, "white").save(strips[-1], compress_level=1)
    (work / "strips.txt").write_text("".join(f"{strip}\n" for strip in strips))
    read = call("tesseract", work / "strips.txt", "stdout", "--psm", 7, "--dpi", 300).split("\f")
    truth = [line.text for line in itertools.chain(*lines)]
    errors = sum(min(len(true), edit_distance(true, text.strip())) for true, text in zip(truth, read, strict=True))
    return 1 - errors / sum(map(len, truth))


def main() -> None:
    parser = option_parser(__doc__)
    parser.add_argument("--count", type=positive, default=50, help="pages to generate (50)")
    options = parser.parse_args()
    os.environ["OMP_THREAD_LIMIT"] = "1"  # Tesseract's threads only slow it down on single lines.

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        pages = generate(options.build, work / "sealed", "prose", options.count)
        unsealed = generate(options.build, work / "unsealed", "prose", options.count, "--unsealed")
        records = call(options.build / "redseal", "extract", *pages, "-o", work / "out", "--clean", "--json")
        clean = [Path(json.loads(record)["clean"]) for record in records.splitlines()]
        lines = [lines_under_seal(page) for page in pages]
        sealed, cleaned, never_sealed = (accuracy(version, lines, work) for version in (pages, clean, unsealed))

    print(f"{sum(len(line.text) for line in itertools.chain(*lines))} characters under {len(pages)} seals")
    print(f"sealed        {sealed:6.1%}\ncleaned       {cleaned:6.1%}\nnever sealed  {never_sealed:6.1%}")
    if never_sealed > sealed:
        print(f"cleaning wins back {(cleaned - sealed) / (never_sealed - sealed):.1%} of what the seals cost")


if __name__ == "__main__":
    main()
