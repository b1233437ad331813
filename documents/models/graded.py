"""The statistics that documents and versions share."""

from django.db import models

from jobs.models import Due

HEADLINE_SCORES = (
    "sentences",
    "words",
    "words_per_sentence",
    "flesch_kincaid",
    "lexical_level",
    "grammatical_level",
    "level",
)


class Graded(Due):
    """A copy of the headline `Score` rows, for lists to sort by. A due row awaits scoring."""

    sentences = models.PositiveIntegerField(default=0)
    words = models.PositiveIntegerField(default=0)
    words_per_sentence = models.FloatField(null=True, blank=True)
    flesch_kincaid = models.FloatField(null=True, blank=True)
    lexical_level = models.FloatField(null=True, blank=True)
    grammatical_level = models.FloatField(null=True, blank=True)
    level = models.FloatField(null=True, blank=True)
    signature = models.CharField(max_length=100, blank=True)  # Empty until it is scored.

    class Meta(Due.Meta):
        abstract = True

    @property
    def not_english(self) -> bool:
        """Even a text that is too short to grade has a sentence length, if it is English."""
        return bool(self.signature) and self.words_per_sentence is None
