"""The filters that exports, the pairs endpoint and `corpus export` share."""

from collections.abc import Collection, Mapping
from typing import Any

from rest_framework import serializers

from corpus_text.errors import InputError
from documents.licences import LICENCES
from documents.models import Alignment, CheckedBy, Document, Version
from documents.operations import Operation

MAX_VALUES = 200


def _any_of(child: serializers.Field, help_text: str) -> serializers.ListField:
    return serializers.ListField(
        child=child, required=False, max_length=MAX_VALUES, help_text=help_text
    )


def _grade(help_text: str) -> serializers.FloatField:
    return serializers.FloatField(required=False, min_value=0, max_value=100, help_text=help_text)


class Filters(serializers.Serializer):
    """Its validated data are the keyword arguments of a `Selection`."""

    document = _any_of(serializers.CharField(max_length=100), "A document's name")
    domain = _any_of(serializers.CharField(max_length=60), "The document's domain")
    type = _any_of(serializers.CharField(max_length=60), "The document's type")
    part = _any_of(serializers.ChoiceField(Document.Part.values), "train, dev or test")
    licence = _any_of(serializers.ChoiceField(list(LICENCES)), "The document's licence")
    level = _any_of(
        serializers.IntegerField(min_value=-100, max_value=100),
        "The original document's reading level, to the nearest grade",
    )
    min_level = _grade("The lowest reading level of the original document")
    max_level = _grade("The highest reading level of the original document")
    version = _any_of(serializers.CharField(max_length=100), "A version's slug")
    origin = _any_of(serializers.ChoiceField(Version.Origin.values), "person, crowd or system")
    target_level = _any_of(
        serializers.IntegerField(min_value=0, max_value=100), "The grade that a version aims at"
    )
    operation = _any_of(
        serializers.ChoiceField([name.value for name in Operation]), "What a rewrite did"
    )
    checked_by = _any_of(serializers.ChoiceField(CheckedBy.values), "machine, peers or reviewer")
    alignment = _any_of(
        serializers.ChoiceField(Alignment.values), "How it was aligned. Default: all but doubtful"
    )
    samples = serializers.BooleanField(default=False, help_text="Include the demo's sample answers")
    selections = serializers.BooleanField(
        default=False, help_text="Give only the pairs picked for the grade that they reach"
    )


def read_filters(given: Mapping[str, Any], also: Collection[str] = ()) -> dict[str, Any]:
    """A misspelt filter is refused, as ignoring it would mix test data into a train set."""
    filters = Filters(data=given)
    if unknown := sorted(set(given).difference(filters.fields, also)):
        known = ", ".join(filters.fields)
        raise InputError(f"There is no filter “{unknown[0]}”. The filters are: {known}.")
    filters.is_valid(raise_exception=True)
    return filters.validated_data
