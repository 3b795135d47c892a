"""Three-way merging for forms that edit stored values, so that an old tab reverts nothing."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from django import forms
from django.http import QueryDict

from annotator.core.errors import Conflict


class BaselineForm(forms.Form):
    """A form that carries its baseline: the `initial` values with which it was first rendered."""

    baseline = forms.JSONField(required=False, widget=forms.HiddenInput({"id": False}))

    # The values that the last call of `merge_edits` changed, by field name.
    edits: Mapping[str, Any] = {}

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "baseline":
            return self._serialize_values(self.initial)
        return super().get_initial_for_field(field, field_name)

    def merge_edits(self, stored_values: Mapping[str, Any]) -> dict[str, Any]:
        """Return this form's fields of `stored_values`, with the user's edits applied.

        Read `stored_values` and save the result under one lock. If an edited field has also changed
        in storage, raise Conflict and rebase the form, so that submitting it again replaces that.
        """
        stored = self._serialize_values(stored_values)
        submitted = self._serialize_values(self.cleaned_data)
        baseline = self.cleaned_data["baseline"]
        if not isinstance(baseline, dict):
            baseline = stored
        edited_names = [
            name
            for name in stored
            if name in baseline and submitted[name] not in (baseline[name], stored[name])
        ]
        if conflicts := [name for name in edited_names if stored[name] != baseline[name]]:
            self._rebase(stored, edited_names)
            raise Conflict(
                "Nothing was saved, because this changed after you opened the page. "
                f"{self._describe_values(stored_values, conflicts)} "
                "To replace it, check your entry and save again."
            )
        self.edits = {name: self.cleaned_data[name] for name in edited_names}
        return {name: self.edits.get(name, stored_values[name]) for name in stored}

    def describe_edits(self) -> str:
        """Return a confirmation that names each value that `merge_edits` changed."""
        if not self.edits:
            return "Nothing was changed."
        return f"Saved. {self._describe_values(self.edits, self.edits)}"

    def _serialize_values(self, values: Mapping[str, Any]) -> dict[str, list[str]]:
        """Return this form's fields of `values`, as the strings that a browser would submit."""
        serialized = {}
        for name, field in self.fields.items():
            if name in values:
                value = field.prepare_value(values[name])
                items = value if isinstance(value, list) else [value]
                serialized[name] = sorted("" if item is None else str(item) for item in items)
        return serialized

    def _rebase(self, stored: dict[str, list[str]], edited_names: list[str]) -> None:
        """Make `stored` the baseline, and the value of each field not in `edited_names`."""
        data = cast(QueryDict, self.data).copy()
        data["baseline"] = self.fields["baseline"].prepare_value(stored)
        for name in stored.keys() - edited_names:
            data.setlist(name, stored[name])
        self.data = data

    def _describe_values(self, values: Mapping[str, Any], names: Iterable[str]) -> str:
        serialized = self._serialize_values(values)
        sentences = []
        for name in names:
            choices = getattr(self.fields[name], "choices", ())
            labels = {str(value): str(label) for value, label in choices}
            text = ", ".join(labels.get(item, item) for item in serialized[name])
            if isinstance(values[name], bool):
                text = "yes" if values[name] else "no"
            sentences.append(f"{self[name].label}: {text.removesuffix('.') or 'none'}.")
        return " ".join(sentences)
