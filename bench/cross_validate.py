#!/usr/bin/python3
"""Measures what the recipe of scripts/rebuild-model achieves on pages from sources that it never saw.

The pages of FOLDER/images (LabelMe JSON beside each) are dealt into folds, each source whole. For each fold a model is
built from generated pages and the other folds, and scored on that one.
"""
import csv
import json
import os
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

from programs import call, option_parser, positive

REBUILD = Path(__file__).resolve().parent.parent / "scripts" / "rebuild-model"


def deal(pages: list[Path], sources: Path, folds: int) -> list[list[Path]]:
    with sources.open(encoding="utf-8-sig", newline="") as table:
        source_of = {Path(row[0]).name: row[1] for row in csv.reader(table, delimiter="\t") if len(row) > 1}
    by_source = defaultdict(list)
    for page in pages:
        by_source[source_of.get(page.name, page.name)].append(page)
    dealt: list[list[Path]] = [[] for _ in range(folds)]
    for group in sorted(by_source.values(), key=len, reverse=True):
        min(dealt, key=len).extend(group)
    return dealt


def link(pages: list[Path], folder: Path) -> Path:
    (folder / "images").mkdir(parents=True)
    for page in pages:
        for file in (page, page.with_suffix(".json")):
            (folder / "images" / file.name).symlink_to(file.resolve())
    return folder


def main() -> None:
    parser = option_parser(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sources", type=Path, help="tab-separated: a page's file name, then its source")
    parser.add_argument("work", type=Path, help="a new folder for the folds and their models")
    parser.add_argument("--folds", type=positive, default=4)
    args = parser.parse_args()

    pages = sorted(page for page in (args.folder / "images").iterdir() if page.suffix != ".json")
    total: Counter[str] = Counter()
    for number, held_out in enumerate(deal(pages, args.sources, args.folds), 1):
        model = args.work / f"model-{number}.json"
        learned = link([page for page in pages if page not in held_out], args.work / f"train-{number}")
        settings = {"PAGES": str(args.work / "pages"), **os.environ}
        settings.update(MODEL=str(model), REDSEAL_BUILD=str(args.build))
        subprocess.run([REBUILD, learned], env=settings, check=True, stdout=subprocess.DEVNULL)
        tested = link(held_out, args.work / f"test-{number}")
        scores = json.loads(call(args.build / "redseal", "evaluate", tested, "--model", model, "--json"))
        for page in scores["per_page"]:
            unsealed = page["found"] + page["missed"] == 0
            total.update(found=page["found"], missed=page["missed"], false=page["false"], unsealed_pages=unsealed,
                         false_alarms=unsealed and page["false"] > 0)
    seal_f1 = 2 * total["found"] / (2 * total["found"] + total["missed"] + total["false"])
    print(json.dumps({name: int(count) for name, count in total.items()} | {"seal_f1": round(seal_f1, 3)}))


if __name__ == "__main__":
    main()
