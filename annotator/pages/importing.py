"""Uploading files, and what became of them."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from annotator.core.files import download
from annotator.corpus.readers import SUFFIXES
from annotator.corpus.rejections import write_rejections
from annotator.corpus.services import draft_import
from annotator.jobs.models import Lane
from annotator.jobs.selectors import lane_is_served
from annotator.labeling.selectors import has_unstarted
from annotator.pages.shared import (
    Request,
    posted,
    refusals_as_messages,
    refusals_on,
    study_page,
)
from annotator.screening.services import withdraw_import
from annotator.studies.models import Member, Role


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> Any:
        return [super(FilesField, self).clean(file) for file in data or [None]]


class UploadForm(forms.Form):
    upload = FilesField(
        label="Files",
        help_text="CSV, TSV, Excel, Parquet, JSON, JSONL or plain text, also in gz or zip. That "
        "covers Twitter, Bluesky and Mastodon data, and Label Studio, doccano and Prodigy exports.",
        widget=FilesInput({"accept": ",".join(SUFFIXES)}),
    )


@study_page(Role.RESEARCHER)
def imports(request: Request, member: Member) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            draft = draft_import(study=member.study, files=form.cleaned_data["upload"])
            return redirect("preview", member.study.slug, draft.pk)
    listed = list(
        member.study.imports.select_related("job").annotate(brought=Count("votes")).order_by("-pk")
    )
    context = {
        "form": form,
        "imports": listed,
        "has_unstarted": has_unstarted(member.study),
        "is_busy": any(origin.job and not origin.job.is_finished for origin in listed),
        "has_worker": lane_is_served(Lane.BULK),
    }
    return render(request, "study/imports.html", context)


@study_page(Role.RESEARCHER)
def rejections(request: Request, member: Member, pk: int) -> HttpResponseBase:
    origin = get_object_or_404(member.study.imports, pk=pk)
    if "download" in request.GET:
        return download("rejected-rows.csv", lambda out: write_rejections(origin, out))
    page = Paginator(origin.rejections.all(), 100).get_page(request.GET.get("page"))
    return render(request, "study/rejections.html", {"origin": origin, "page": page})


@study_page(Role.RESEARCHER)
def withdraw(request: Request, member: Member, pk: int) -> HttpResponse:
    origin = get_object_or_404(member.study.imports, pk=pk, is_ready=True)
    if request.method != "POST":
        return render(request, "study/withdraw.html", {"origin": origin})
    with refusals_as_messages(request):
        withdraw_import(origin)
        messages.success(request, "The import is withdrawn.")
    return redirect("imports", member.study.slug)
