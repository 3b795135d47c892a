"""Form fields for a share, which people write either as 0.8 or as 80."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError


class Percentage(forms.FloatField):
    """Cleans a percentage from 0 to 100 to a share from 0 to 1.

    A value between 0 and 1 needs a % sign, because 0.5 could also be the share of 50%.
    """

    widget = forms.TextInput

    def __init__(self, label: str, help_text: str, highest: float = 1, **options: Any) -> None:
        limits: dict[str, Any] = {"min_value": 0, "max_value": round(100 * highest)}
        super().__init__(label=f"{label} (%)", help_text=help_text, **limits | options)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, float):
            return value
        return f"{value * 100:g}%" if 0 < value < 0.01 else f"{value * 100:g}"

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            value = value.strip().removesuffix("%").replace(",", ".")
        return super().to_python(value)

    def clean(self, value: Any) -> float | None:
        number = super().clean(value)
        if not number:
            return number
        return number / 100 if str(value).strip().endswith("%") else self.convert_to_share(number)

    def convert_to_share(self, number: float) -> float:
        """Return the share for a `number` that was typed without a % sign."""
        if number < 1:
            raise _build_ambiguity_error(number)
        return number / 100


class ShareOrPercentage(Percentage):
    """Reads 0.8, 80 and 80% alike. For a probability, which is usually written as a share."""

    def __init__(self, label: str, help_text: str, **options: Any) -> None:
        super().__init__(label, help_text, **options)
        self.label = label

    def convert_to_share(self, number: float) -> float:
        if number == 1:
            raise _build_ambiguity_error(number)
        return number if number < 1 else number / 100


def _build_ambiguity_error(number: float) -> ValidationError:
    return ValidationError(
        f"{number:g} is ambiguous. Type {number * 100:g}% or {number:g}%, with the % sign."
    )
