"""Checking what an API request sent."""

from typing import Any, TypeVar

from rest_framework.serializers import Serializer

Sent = TypeVar("Sent", bound=Serializer)


def valid(kind: type[Sent], data: Any, **context: Any) -> Sent:
    """Return the serializer with its `validated_data`, or refuse the request with its errors."""
    sent = kind(data=data, context=context)
    sent.is_valid(raise_exception=True)
    return sent
