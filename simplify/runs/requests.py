"""What people ask of the simplifiers: to try one on a text, or to start a run."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from accounts.models import Role, User
from accounts.roles import Visitor, has_role
from corpus_text.english import NOT_ENGLISH_MESSAGE, require_english
from corpus_text.errors import InputError, ModelUnavailable
from corpus_text.models.parser import has_parser
from corpus_text.normalise import clean
from corpus_text.rewrites import one_line
from documents.models import Document, is_withdrawn
from jobs.models import due_in
from releases.editions import is_available, why_unavailable
from releases.models import Release
from simplify.models import Run
from simplify.runs.stored import current_model
from simplify.systems.catalogue import LLM, SYSTEMS, llm_is_on, require_parser
from simplify.systems.interface import simplify_lines
from simplify.systems.loading import load_simplifier

# For an answer within the request. Longer texts are for a run or the command.
MAX_LINES = 50
MAX_LLM_LINES = 3
MAX_CHARACTERS = 10_000

RUN_ROLES = (Role.MODERATOR, Role.ORGANISER)


class Status(NamedTuple):
    name: str
    description: str
    state: str  # "ready", "untrained", "needs_parser" or "off"
    has_rules: bool


def statuses() -> list[Status]:
    return [_status(name) for name in SYSTEMS]


def _status(name: str) -> Status:
    system = SYSTEMS[name]
    has_rules = system.learns and name != LLM and current_model(name) is not None
    if name == LLM:
        state = "ready" if llm_is_on() else "off"
    elif system.needs_parser and not has_parser():
        state = "needs_parser"
    else:
        state = "ready" if has_rules or not system.learns else "untrained"
    return Status(name, system.description, state, has_rules)


def simplify_now(
    system: str, lines: list[str], visitor: Visitor, target_level: int | None = None
) -> list[str]:
    limit = MAX_LLM_LINES if system == LLM else MAX_LINES
    if len(lines) > limit or sum(map(len, lines)) > MAX_CHARACTERS:
        raise InputError(
            f"The limit is {limit} lines and {MAX_CHARACTERS:,} characters at once. "
            "Send the text in parts, or use `corpus simplify`."
        )
    _check_use(system, visitor, target_level)
    lines = list(map(clean, lines))
    require_english(lines)
    simplifier = load_simplifier(
        system, current_model(system), level=target_level, restricted=False, is_patient=False
    )
    try:
        return [one_line(output.text) for output in simplify_lines(simplifier, lines)]
    except ModelUnavailable:
        raise InputError("The site lacks its meaning model, so it cannot check rewrites.") from None


def start_run(
    owner: User,
    system: str,
    release: Release | None = None,
    document: Document | None = None,
    target_level: int | None = None,
) -> Run:
    """Refuse now whatever can be known to fail. A job does the rest."""
    if release is None and document is None:
        raise InputError("Choose a release to learn from, a document to simplify, or both.")
    if release and not is_available(release):
        raise InputError(why_unavailable(release))
    if document and not Document.objects.open_to(owner).filter(pk=document.pk).exists():
        raise InputError(f"“{document}” is not published, or needs the data licence.")
    if document and document.not_english:
        raise InputError(NOT_ENGLISH_MESSAGE.format(f"“{document}”"))
    _check_use(system, owner, target_level)
    require_parser(system)
    if system == LLM:
        load_simplifier(LLM, None, restricted=bool(document and not document.redistributable))
    elif release is None and _status(system).state == "untrained":
        raise InputError(f"The {system} simplifier has not been trained. Choose a release too.")
    asked = {"system": system, "release": release, "document": document}
    waiting = Run.objects.filter(**asked, target_level=target_level, state=Run.State.WAITING)
    return waiting.first() or Run.objects.create(
        **asked, target_level=target_level, owner=owner, **due_in()
    )


def _check_use(system: str, visitor: Visitor, target_level: int | None) -> None:
    if system == LLM and llm_is_on() and not has_role(visitor, Role.ORGANISER):
        raise PermissionDenied("The llm simplifier may cost money, so it needs the organiser role.")
    if target_level and system != LLM:
        raise InputError(f"The {system} simplifier cannot aim at a level. Leave the level out.")


def listed_runs() -> QuerySet[Run]:
    runs = Run.objects.exclude(is_withdrawn("document"))
    return runs.select_related("release", "document", "version__document", "entry__board__release")
