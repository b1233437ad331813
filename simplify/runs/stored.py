"""The trained simplifiers that the site may use."""

import logging
import shutil
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings

from corpus_text.errors import InputError
from releases.models import Release
from simplify.systems.folders import RELEASES, SUFFIX, find_model

logger = logging.getLogger(__name__)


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


def remove_models_quoting(document: str, texts: set[str]) -> None:
    """Remove what the operator trained, if it quotes these lines or rewrites of the document."""
    for path in models_folder().glob(f"*{SUFFIX}"):
        if not texts.isdisjoint(_quotations(path, document)):
            logger.warning("Removed %s, which quoted withdrawn text. Train it again.", path)
            path.unlink(missing_ok=True)


def _quotations(path: Path, document: str) -> Iterator[str]:
    from simplify.systems.saved import load_model  # Slow to import.

    try:
        learned = load_model(path)
    except InputError:  # A damaged file must not hold up a takedown.
        return
    evidence = [example for rule in learned.rules for example in rule.evidence]
    for original, simplified, name, _ in evidence + learned.parameters.get("examples", []):
        if name == document:
            yield from (original, simplified)


def _available_releases() -> set[str]:
    return set(Release.objects.available().values_list("name", flat=True))
