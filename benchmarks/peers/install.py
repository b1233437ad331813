"""Each peer gets an environment of its own."""

import os
import shutil
import subprocess
from pathlib import Path

from tests.stack import ROOT

FOLDER = Path(os.environ.get("PEERS") or ROOT / ".tools" / "peers")
ENVIRONMENT = {name: os.environ[name] for name in ("PATH", "HOME")} | {
    "AWS_EC2_METADATA_DISABLED": "true"
}


def install(name: str, *requirements: str) -> Path:
    """Install from PyPI unless it is there already. Return the folder of its commands."""
    folder = FOLDER / name
    uv = shutil.which("uv") or ROOT / ".tools" / "bin" / "uv"
    if not folder.exists():
        subprocess.run([uv, "venv", "-q", folder], check=True)
    subprocess.run(
        [uv, "pip", "install", "-q", "--compile-bytecode", "-p", folder, *requirements], check=True
    )
    return folder.resolve() / "bin"
