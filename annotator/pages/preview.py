"""An upload's first rows, and the researcher's say in how they are read."""

from dataclasses import fields
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotator.core.validation import storable
from annotator.corpus import previews
from annotator.corpus.options import NO_COLUMN, Options, listed_values
from annotator.corpus.services import confirm_import, discard_draft
from annotator.pages.comfort import after_notice
from annotator.pages.shared import Request, refusals_on, study_page
from annotator.studies.models import Member, Role

ROWS_SHOWN = 5
FOUND_BY_NAME = ["text", "id", "time", "author", "language", "translation"]


class Values(forms.CharField):
    def clean(self, value: Any) -> list[str]:
        return listed_values(super().clean(value))


class Columns(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        return True  # The mapping says so if there is no such column.


def _column(label: str) -> forms.CharField:
    return forms.CharField(label=label, required=False, strip=False, widget=forms.Select)


def _values(meaning: str, hint: str) -> Values:
    label = f"Values that mean {meaning}"
    return Values(label=label, help_text=hint, required=False, max_length=1000)


class MappingForm(forms.Form):
    text_column = _column("Text")
    id_column = _column("Id")
    time_column = _column("Time")
    author_column = _column("Author")
    language_column = _column("Language")
    translation_column = _column("Translation")

    label_column = _column("Label column")
    annotator_column = _column("Annotator column, if each row is a vote")
    vote_columns = Columns(required=False, label="Or a column for each annotator")
    subcategory_column = _column("Sub-categories, as a column of names")
    subcategory_columns = Columns(required=False, label="Or a 0/1 column for each")
    positive = _values(
        "yes",
        "Separated by commas; quote one that has a comma. By default 1, true, yes, positive.",
    )
    negative = _values("no", "By default, all the others.")

    encoding = forms.CharField(required=False, max_length=40, help_text="Such as windows-1252.")
    sheet = forms.CharField(required=False, max_length=100, help_text="Of an Excel workbook.")
    date_order = forms.ChoiceField(
        required=False,
        label="Dates such as 01/02/2024",
        choices=[("", "As the file shows"), ("dmy", "Day first"), ("mdy", "Month first")],
    )

    def offer(self, shown: previews.Preview) -> None:
        names = [(name, name) for name in map(storable, shown.found.names)]
        for role in FOUND_BY_NAME:
            found = shown.columns.get(role) if not self[f"{role}_column"].value() else None
            automatic = ("", f"Automatic: {storable(found)}" if found else "Automatic")
            self.fields[f"{role}_column"].widget.choices = [automatic, (NO_COLUMN, "None"), *names]
        for name in ("label_column", "annotator_column", "subcategory_column"):
            self.fields[name].widget.choices = [("", "None"), *names]
        for name in ("vote_columns", "subcategory_columns"):
            self.fields[name].widget.choices = names


@study_page(Role.RESEARCHER)
@after_notice
def preview(request: Request, member: Member, pk: int) -> HttpResponse:
    draft = member.study.imports.filter(pk=pk, job=None).first()
    if draft and "discard" in request.POST:
        discard_draft(draft)
    if not draft or "discard" in request.POST:
        return redirect("imports", member.study.slug)

    form = MappingForm(request.POST)
    form.is_valid()
    given = {field.name: form.cleaned_data.get(field.name) for field in fields(Options)}
    options = Options(**{name: value for name, value in given.items() if value})
    shown = previews.preview(draft, options)
    if "import" in request.POST and form.is_valid() and not shown.question:
        with refusals_on(form):
            confirm_import(draft=draft, options=options)
            return redirect("imports", member.study.slug)

    form.offer(shown)
    names = shown.found.names[:20]
    context = {
        "draft": draft,
        "form": form,
        "shown": shown,
        "question": storable(shown.question),
        "posts": shown.posts[:ROWS_SHOWN],
        "names": [storable(name) for name in names],
        "rows": [
            [storable(str(row.cells.get(name, ""))[:200]) for name in names]
            for row in shown.found.sample[:ROWS_SHOWN]
        ],
        "has_earlier_work": options.label_column or options.vote_columns,
    }
    return render(request, "study/preview.html", context)
