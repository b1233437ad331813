"""Whether an author should be given more work."""

from quality.models import Author
from quality.reliability import should_pause

# An author is paused once even the most generous estimate of their accepted share is below this.
RELIABILITY_FLOOR = 0.3


def is_paused(author: Author) -> bool:
    if author.paused is not None:
        return author.paused
    return should_pause(author.accepted, author.judged, RELIABILITY_FLOOR)
