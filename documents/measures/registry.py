"""Registering a measure, and who may see or change it."""

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils.text import slugify

from accounts.models import Role, User
from accounts.roles import Visitor, has_role
from corpus_text.errors import InputError
from corpus_text.normalise import clean
from documents.intake.flags import update_flags
from documents.models import Measure
from readability.measures import MEASURES

MAX_TEXT_CHARACTERS = 5000
# The catalogue sorts by a measure's name or by one of these, and "new" is a page's address.
RESERVED = {*MEASURES, "title", "added", "new"}


def measures_visible_to(visitor: Visitor) -> QuerySet[Measure]:
    measures = Measure.objects.select_related("contributor").order_by("pk")
    if has_role(visitor, Role.MODERATOR):
        return measures
    own = Q(contributor=visitor) if isinstance(visitor, User) else Q(pk__in=[])
    return measures.filter(Q(state=Measure.State.PUBLISHED) | own)


def may_change(visitor: Visitor, measure: Measure) -> bool:
    is_own = measure.is_contributed_by(visitor)
    return not measure.is_computed and (is_own or has_role(visitor, Role.MODERATOR))


def check_may_change(user: User, measure: Measure) -> None:
    if not may_change(user, measure):
        raise PermissionDenied(
            "Only a contributed measure can be changed, by its contributor or a moderator."
        )


def register_measure(
    user: User, title: str, description: str, references: str = "", name: str = ""
) -> Measure:
    """It waits for a moderator. Its name is permanent, since exports use it."""
    name = slugify(name or title).replace("-", "_")[:60].strip("_")
    if not name:
        raise InputError("Give the measure a short name in Latin letters, such as lix.")
    taken = InputError(f"The name “{name}” is taken. Give the measure another short name.")
    if name in RESERVED:
        raise taken
    try:
        with transaction.atomic():
            measure = Measure.objects.create(
                name=name,
                title=clean(title)[:200],
                description=description,
                references=references,
                contributor=user,
            )
    except IntegrityError:
        raise taken from None
    update_flags(measure)
    return measure


def delete_measure(user: User, measure: Measure) -> None:
    """Delete an unpublished measure with its scores, which frees its name."""
    check_may_change(user, measure)
    unpublished = Measure.objects.exclude(state=Measure.State.PUBLISHED)
    if not unpublished.filter(pk=measure.pk).delete()[0]:
        raise InputError("A published measure cannot be deleted until a moderator rejects it.")
