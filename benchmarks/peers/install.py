"""Each peer gets an environment of its own."""

import csv
import io
import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from tests.stack import ROOT

ENVIRONMENT = {name: os.environ[name] for name in ("PATH", "HOME")} | {
    "AWS_EC2_METADATA_DISABLED": "true"
}


def install(folder: Path, *requirements: str) -> Path:
    """Install from PyPI unless it is there already. Return the folder of its commands."""
    uv = shutil.which("uv") or ROOT / ".tools" / "bin" / "uv"
    if not folder.exists():
        subprocess.run([uv, "venv", "-q", folder], check=True)
    subprocess.run(
        [uv, "pip", "install", "-q", "--compile-bytecode", "-p", folder, *requirements], check=True
    )
    return folder.resolve() / "bin"


def in_fours(lines: Sequence[str]) -> list[Sequence[str]]:
    return [lines[start : start + 4] for start in range(0, len(lines), 4)]


def as_csv(rows: Sequence[Sequence[str]]) -> str:
    """The columns are s1, s2 and so on."""
    text = io.StringIO()
    csv.writer(text).writerows([[f"s{n + 1}" for n in range(len(rows[0]))], *rows])
    return text.getvalue()
