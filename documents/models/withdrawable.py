"""The one test of whether a document or a version is withdrawn."""

from django.db import models
from django.db.models import Q

WITHDRAWN = "withdrawn"


def is_withdrawn(path: str = "") -> Q:
    """Of the row itself, or of the one that a path such as `line__document` leads to."""
    return Q((f"{path}__state".removeprefix("__"), WITHDRAWN))


def is_taken_down(path: str = "") -> Q:
    """As `is_withdrawn`, and no release may hold it either."""
    return is_withdrawn(path) & Q((f"{path}__stays_in_releases".removeprefix("__"), False))


HAS_PRIVATE_REASON = is_withdrawn() & Q(reason_is_shared=False)


class Withdrawable(models.Model):
    state: models.CharField

    # It is withdrawn from the live corpus alone, until a moderator confirms that releases must go.
    stays_in_releases = models.BooleanField(default=False, db_default=False)
    # Whoever gave the reason was told that contributors would read it. Any other may name a person.
    reason_is_shared = models.BooleanField(default=False, db_default=False)

    class Meta:
        abstract = True

    @property
    def is_withdrawn(self) -> bool:
        return self.state == WITHDRAWN
