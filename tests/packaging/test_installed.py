"""Installs and packages the build that REDSEAL_BUILD names, and uses the results away from the source."""

import gzip
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("REDSEAL_BUILD", SOURCE / "build")).resolve()
SAMPLE = SOURCE / "samples/images/contract.jpg"
COMMANDS = ["extract", "train", "evaluate", "studio"]


def run(*command: object, cwd: Path | None = None) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True,
                          cwd=cwd).stdout


def seals_found(program: Path, file: Path, folder: Path) -> list[tuple[str, list[int]]]:
    folder.mkdir()
    shutil.copy(file, folder / "scan")
    seals = json.loads(run(program, "extract", "scan", "-o", "out", "--json", cwd=folder))["seals"]
    assert seals and all((folder / seal["image"]).is_file() for seal in seals)
    return [(seal["shape"], seal["box"]) for seal in seals]


def options_of(command: str) -> set[str]:
    options = run(BUILD / "redseal", command, "--help").partition("Examples:")[0]
    return set(re.findall(r"--[a-z][a-z-]+", options))


def dependencies_of(package: Path) -> set[str]:
    return {entry.split()[0] for entry in run("dpkg-deb", "--field", package, "Depends").split(",")}


@pytest.fixture(scope="module")
def prefix(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Moved after installing, so nothing in it can rely on its place."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


@pytest.fixture(scope="module")
def packages(tmp_path_factory: pytest.TempPathFactory) -> dict[str, Path]:
    folder = tmp_path_factory.mktemp("packages")
    run("cpack", "--config", BUILD / "CPackConfig.cmake", cwd=folder)
    return {file.name.split("_")[0]: file for file in folder.glob("*.deb")}


def test_the_installed_program_finds_what_the_built_one_does(prefix: Path, tmp_path: Path) -> None:
    seals = seals_found(prefix / "bin/redseal", SAMPLE, tmp_path / "installed")
    assert seals == seals_found(BUILD / "redseal", SAMPLE, tmp_path / "built")


def test_only_the_public_headers_are_installed(prefix: Path) -> None:
    def headers(root: Path) -> set[Path]:
        return {file.relative_to(root) for file in root.rglob("*.hpp")}

    assert headers(prefix / "include") == headers(SOURCE / "include") != set()


def test_the_cmake_package_names_no_path_of_this_machine(prefix: Path) -> None:
    files = list(prefix.rglob("*.cmake"))
    assert files
    for file in files:
        assert not [path for path in (str(SOURCE), str(BUILD), "/usr/") if path in file.read_text()], file


def test_an_outside_project_builds_against_the_installed_library(prefix: Path, tmp_path: Path) -> None:
    project = shutil.copytree(SOURCE / "examples/find_package", tmp_path / "project")
    run("cmake", "-S", project, "-B", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path / "build")
    pdf = tmp_path / "scan.pdf"
    Image.open(SAMPLE).save(pdf, resolution=150)
    expected = [f"page 1: {shape} [{width} x {height} from ({x}, {y})]"
                for shape, (x, y, width, height) in seals_found(BUILD / "redseal", pdf, tmp_path / "built")]
    assert run(tmp_path / "build/list-seals", pdf).splitlines() == expected


def test_the_manual_page_renders_every_line_of_the_help(prefix: Path) -> None:
    page = gzip.decompress((prefix / "share/man/man1/redseal.1.gz").read_bytes())
    shown = subprocess.run(["groff", "-man", "-ww", "-Tutf8", "-P-cbou"], input=page, capture_output=True, check=True)
    assert shown.stderr == b""
    lines = {line.strip() for line in shown.stdout.decode().splitlines()}
    for command in COMMANDS:
        assert {line.strip() for line in run(BUILD / "redseal", command, "--help").splitlines()} <= lines


def test_the_shell_completes_every_command_and_option(prefix: Path) -> None:
    def completions(*words: str) -> set[str]:
        script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _redseal "$1" "${COMP_WORDS[-1]}"; '
                  'echo "${COMPREPLY[@]}"')
        return set(run("bash", "-c", script, prefix / "share/bash-completion/completions/redseal",
                       prefix / "bin/redseal", *words).split())

    assert completions("") == {*COMMANDS, "--help", "--version"}
    assert completions("ex") == {"extract"}
    assert completions("extract", "sca") == set(), "file names are left to the shell"
    for command in COMMANDS:
        assert completions(command, "--") == options_of(command)


def test_the_program_runs_from_the_unpacked_package(packages: dict[str, Path], tmp_path: Path) -> None:
    run("dpkg-deb", "--extract", packages["redseal"], tmp_path / "root")
    seals = seals_found(tmp_path / "root/usr/bin/redseal", SAMPLE, tmp_path / "unpacked")
    assert seals == seals_found(BUILD / "redseal", SAMPLE, tmp_path / "built")


def test_the_package_depends_on_every_library_linked_or_loaded(packages: dict[str, Path]) -> None:
    names = {name.decode() for name in re.findall(rb"lib[\w+-]+\.so\.[\d.]+(?=\0)", (BUILD / "redseal").read_bytes())}
    assert any(name.startswith("libvips") for name in names)
    names.discard("libOpenCL.so.1")  # OpenCV loads it only for its UMat, which redseal does not use.
    files = [f"*-linux-gnu/{name}" for name in names]
    owners = {line.partition(":")[0] for line in run("dpkg-query", "--search", *files).splitlines()}
    assert owners <= dependencies_of(packages["redseal"])


def test_the_library_package_depends_on_packages_that_the_build_used(packages: dict[str, Path]) -> None:
    needed = dependencies_of(packages["libredseal-dev"])
    assert "redseal" in needed
    assert needed - {"redseal"} <= set(re.findall(r"[\w.+-]+", (SOURCE / "scripts/setup").read_text()))
    assert "cmake/redseal/redseal-config.cmake" in run("dpkg-deb", "--contents", packages["libredseal-dev"])
