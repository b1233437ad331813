"""Where trained simplifiers are kept."""

import os
from collections.abc import Container
from pathlib import Path

SUFFIX = ".json.gz"
RELEASES = "releases"  # The subfolder in which the site keeps what it learns from each release


def default_folder() -> Path:
    """Follow the settings' rule without loading them, since that would create the data folder."""
    return Path(os.environ.get("CORPUS_DATA_DIR") or "corpus-data").expanduser() / "simplifiers"


def model_path(folder: Path, system: str) -> Path:
    return folder / f"{system}{SUFFIX}"


def find_model(folder: Path, system: str, releases: Container[str] | None = None) -> Path | None:
    """Prefer what the operator trained, and otherwise take what the site trained last."""
    if model_path(folder, system).is_file():
        return model_path(folder, system)
    trained = (folder / RELEASES).glob(f"*/{system}{SUFFIX}")
    allowed = (path for path in trained if releases is None or path.parent.name in releases)
    return max(allowed, key=lambda path: path.stat().st_mtime_ns, default=None)
