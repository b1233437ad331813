"""How reliable an author is, and whether they should be given more work."""

from django.db.models import Expression, F, FloatField, QuerySet
from django.db.models.functions import Cast

from accounts.models import User
from quality.models import Author, Pool
from quality.reliability import Reliability, Z, reliability, should_pause

# An author is paused once even the most generous estimate of their accepted share is below this.
RELIABILITY_FLOOR = 0.3


def author_for(user: User, pool: Pool) -> Author:
    """Return who a reviewer is in this pool, when they write or vote."""
    return pool.authors.filter(user=user).first() or pool.authors.create(user=user)


def is_paused(author: Author) -> bool:
    if author.paused is not None:
        return author.paused
    return should_pause(author.accepted, author.judged, RELIABILITY_FLOOR)


def set_paused(author: Author, paused: bool | None) -> None:
    """None leaves it to their reliability again."""
    author.paused = paused
    author.save(update_fields=["paused"])


def reliability_of(author: Author) -> Reliability:
    return reliability(author.accepted, author.judged)


def expected_reliability(path: str = "") -> Expression:
    """The middle of the Wilson interval, to sort by: 0 of 1 is not worse than 2 of 40."""
    accepted = Cast(f"{path}accepted", FloatField())
    return (accepted + Z**2 / 2) / (F(f"{path}judged") + Z**2)


def least_reliable_first(pool: Pool) -> QuerySet[Author]:
    return pool.authors.filter(is_unknown=False, user=None).order_by(
        expected_reliability().asc(), "pk"
    )
