"""Compiles libtwobit with make, and puts it into the wheel."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileLibrary(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise RuntimeError(
                "twobit cannot be installed with -e, because its library is compiled"
            )
        self.folder = tempfile.TemporaryDirectory()
        make = shutil.which("gmake") or "make"
        subprocess.run(
            [make, "-s", f"-j{os.cpu_count() or 1}", f"BUILD={self.folder.name}", "python-package"],
            cwd=self.root,
            env={"CFLAGS": "-O2", **os.environ},
            check=True,
        )
        library = "twobit/libtwobit.so"
        build_data["force_include"][f"{self.folder.name}/python/{library}"] = library

        # ctypes calls the library, so one wheel serves every version of Python.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["tag"] = f"py3-none-{platform}"
        build_data["pure_python"] = False

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.folder.cleanup()
