"""Puts the network and the front end into the wheel, from their one copy in the source tree."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NETWORK = Path("inference/repository/planlift/1/model.onnx")


class BundleHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads both where they are.
        if version == "editable":
            return
        root = Path(self.root)
        bundled = build_data["force_include"]
        bundled[str(root / NETWORK)] = "planlift/detection/planlift.onnx"

        frontend = root / "frontend"
        if npm := shutil.which("npm"):
            try:
                if not (frontend / "node_modules").is_dir():
                    subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=frontend, check=True)
                subprocess.run([npm, "run", "build"], cwd=frontend, check=True)
            except subprocess.CalledProcessError:
                self.app.abort(
                    "The web interface could not be built. It needs Node.js 22.12 or newer. "
                    "To install without it, take npm off PATH."
                )
        if (frontend / "dist").is_dir():
            bundled[str(frontend / "dist")] = "planlift/web/frontend"
        else:
            self.app.display_warning("Node.js was not found, so this wheel has no web interface.")
