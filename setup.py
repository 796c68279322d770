"""Lets pip build the module with CMake. REDSEAL_BUILD names a build folder to reuse."""

import os
import re
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        build = os.environ.get("REDSEAL_BUILD", self.build_temp)
        self.spawn(["cmake", "-S", str(SOURCE), "-B", build, "-DREDSEAL_PYTHON=ON",
                    f"-DPython_EXECUTABLE={sys.executable}"])
        self.spawn(["cmake", "--build", build, "--parallel", str(os.cpu_count()), "--target", "redseal_python"])
        module = self.get_ext_fullpath(extension.name)  # type: ignore[no-untyped-call]
        self.mkpath(os.path.dirname(module))
        self.copy_file(os.path.join(build, "python", "_native.so"), module)


setup(
    version=re.findall(r"project\(redseal VERSION (\S+)", (SOURCE / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("redseal._native", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
)
