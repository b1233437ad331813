"""A form field that shows currency units and gives cents."""

from decimal import Decimal
from typing import Any

from django import forms


class MoneyField(forms.DecimalField):
    def __init__(self, *, max_cents: int, min_cents: int = 0, **kwargs: Any) -> None:
        low, high = Decimal(min_cents) / 100, Decimal(max_cents) / 100
        super().__init__(min_value=low, max_value=high, decimal_places=2, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return f"{Decimal(value) / 100:.2f}" if isinstance(value, int) else value

    def clean(self, value: Any) -> int | None:
        amount = super().clean(value)
        return None if amount is None else int(amount * 100)
