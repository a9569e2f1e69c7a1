"""Compiles libtwobit with make, and puts it into the wheel, or for `pip -e` beside the source."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileLibrary(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.folder = tempfile.TemporaryDirectory()
        make = shutil.which("gmake") or "make"
        subprocess.run(
            [make, "-s", f"-j{os.cpu_count() or 1}", f"BUILD={self.folder.name}", "python-package"],
            cwd=self.root,
            env={"CFLAGS": "-O2", **os.environ},
            check=True,
        )
        library = "twobit/libtwobit.so"
        built = f"{self.folder.name}/python/{library}"
        if version == "editable":
            beside_source = Path(self.root, "python", library)
            beside_source.unlink(missing_ok=True)  # a running program may have the old one mapped
            shutil.copy(built, beside_source)
        else:
            build_data["force_include"][built] = library

        # ctypes calls the library, so one wheel serves every version of Python.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["tag"] = f"py3-none-{platform}"
        build_data["pure_python"] = False

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.folder.cleanup()
