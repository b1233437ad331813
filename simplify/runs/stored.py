"""The trained simplifiers that the site may use."""

import shutil
from pathlib import Path

from django.conf import settings

from releases.models import Release
from simplify.systems.folders import RELEASES, find_model


def models_folder() -> Path:
    return settings.DATA_DIR / "simplifiers"


def release_folder(release: Release) -> Path:
    return models_folder() / RELEASES / release.name


def current_model(system: str) -> Path | None:
    """What was learned from a release is out of use from the moment of a takedown."""
    return find_model(models_folder(), system, _available_releases())


def remove_withdrawn_models() -> None:
    if folders := list((models_folder() / RELEASES).glob("*")):
        available = _available_releases()
        for folder in folders:
            if folder.name not in available:
                shutil.rmtree(folder, ignore_errors=True)  # Another worker may be at it too.


def _available_releases() -> set[str]:
    return set(Release.objects.available().values_list("name", flat=True))
