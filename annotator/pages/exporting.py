"""Asking for an export, and the ones that are stored."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotator.core.files import attachment
from annotator.corpus.selectors import ready_imports
from annotator.exports import services
from annotator.exports.choices import Choices
from annotator.exports.selectors import exports_of, is_quick
from annotator.jobs.models import Lane
from annotator.jobs.selectors import lane_is_served
from annotator.labeling.outcome import Status
from annotator.pages.shared import Request, posted, refusals_on, study_page
from annotator.studies.models import Member, Role, Study

ANY = ("", "Any")


def _number(label: str, *choices: tuple[int, str]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, required=False, coerce=int, empty_value=None, choices=[ANY, *choices]
    )


class ExportForm(forms.Form):
    format = forms.ChoiceField(
        initial="jsonl",
        widget=forms.RadioSelect,
        choices=[
            ("jsonl", "JSONL: for scripts"),
            ("xlsx", "Excel: for spreadsheets, with ids kept whole"),
            ("csv", "CSV: for any program"),
            ("parquet", "Parquet: typed and compact"),
            ("zip", "Bundle: splits, codebook and datasheet, to go with a paper"),
        ],
    )
    rows = forms.TypedChoiceField(
        label="One row for each",
        required=False,
        initial="tweets",
        empty_value="tweets",
        widget=forms.RadioSelect,
        choices=[("tweets", "Tweet"), ("votes", "Vote")],
    )
    public = forms.BooleanField(
        required=False, label="Public: ids and labels alone, with pseudonyms for people"
    )
    everything = forms.BooleanField(required=False, label="Add unlabelled tweets and duplicates")
    label_copies = forms.BooleanField(
        required=False, label="Add copies, each with the label of the tweet it was folded into"
    )
    statuses = forms.MultipleChoiceField(
        label="Status", required=False, choices=Status.choices, widget=forms.CheckboxSelectMultiple
    )
    label = _number("Label", (1, "Yes"), (0, "No"))
    round = _number("With a vote in", (1, "Round 1"), (2, "Round 2"))
    import_id = _number("From the import")
    audit = forms.BooleanField(required=False, label="The audit sample alone, settled or not")

    def __init__(self, data: Any, study: Study) -> None:
        super().__init__(data)
        imports = [(it.pk, f"{it.pk}: {it.name}") for it in ready_imports(study).order_by("pk")]
        self.fields["import_id"].choices = [ANY, *imports]  # type: ignore[attr-defined]


@study_page(Role.RESEARCHER)
def export(request: Request, member: Member) -> HttpResponseBase:
    study = member.study
    form = ExportForm(posted(request), study)
    if form.is_valid():
        with refusals_on(form):
            return _send_or_start(member, Choices(**form.cleaned_data))
    exports = list(exports_of(study))
    context = {
        "form": form,
        "exports": exports,
        "is_busy": any(not it.job.is_finished for it in exports),
        "has_worker": lane_is_served(Lane.BULK),
    }
    return render(request, "study/export.html", context)


def _send_or_start(member: Member, choices: Choices) -> HttpResponseBase:
    study = member.study
    if not is_quick(study, choices):
        services.start_export(study=study, author=member.user, choices=choices)
        return redirect("export", study.slug)
    return services.download_now(member=member, choices=choices)


@study_page(Role.RESEARCHER)
def stored_file(request: Request, member: Member, pk: int) -> HttpResponseBase:
    stored = get_object_or_404(exports_of(member.study), pk=pk)
    file = services.open_export(export=stored, member=member)
    return attachment(file, stored.name)


@require_POST
@study_page(Role.RESEARCHER)
def delete(request: Request, member: Member, pk: int) -> HttpResponse:
    services.delete_export(get_object_or_404(exports_of(member.study), pk=pk))
    messages.success(request, "The export is deleted.")
    return redirect("export", member.study.slug)
