"""Scoring new tweets, and each detector's card."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotator.core.errors import Refused
from annotator.corpus.options import Options
from annotator.corpus.readers import SUFFIXES
from annotator.detection import services
from annotator.detection.applying import Aim
from annotator.detection.selectors import download_model, download_scores, fitted_version
from annotator.jobs.models import Lane
from annotator.jobs.selectors import lane_is_served
from annotator.pages.comfort import after_notice
from annotator.pages.importing import FilesField, FilesInput
from annotator.pages.percentages import ShareOrPercentage
from annotator.pages.shared import (
    Request,
    posted,
    refusals_as_messages,
    refusals_on,
    study_page,
    valid,
)
from annotator.studies.models import Member, Role

LISTED = 20
EMBEDDINGS, WORDS = "embeddings", "words"


class ScoringForm(forms.Form):
    upload = FilesField(
        label="Files",
        help_text="In any format that imports. They are not added to the study.",
        widget=FilesInput({"accept": ",".join(SUFFIXES)}),
    )
    detector = forms.ChoiceField()
    measure = forms.ChoiceField(
        label="Flag tweets by",
        choices=[
            ("threshold", "Probability: flag from this chance up"),
            ("precision", "Precision: this share of the flagged are yes"),
            ("recall", "Recall: this share of the yeses are flagged"),
        ],
    )
    level = ShareOrPercentage(
        "Level",
        "Such as 0.8 or 80%. Leave a probability empty for the detector’s own.",
        required=False,
    )
    suffix = forms.ChoiceField(
        label="Format of the result",
        choices=[(".csv", "CSV"), (".xlsx", "Excel"), (".jsonl", "JSONL"), (".parquet", "Parquet")],
    )
    text_column = forms.CharField(required=False, help_text="If it has an unusual name.")
    encoding = forms.CharField(required=False, max_length=40, help_text="Such as windows-1252.")

    def offer(self, versions: list[int]) -> None:
        self.fields["detector"].choices = [  # type: ignore[attr-defined]
            (EMBEDDINGS, "From all the labels so far"),
            (WORDS, "The same without embeddings: far quicker"),
            *((number, f"Version {number}") for number in versions),
        ]

    def choices(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given["level"] == 0:
            raise Refused("The level must be above 0%.")
        if given["measure"] != "threshold" and given["level"] is None:
            raise Refused(f"Give the level of {given['measure']} that you want, such as 80%.")
        return {
            "files": given["upload"],
            "options": Options(text_column=given["text_column"], encoding=given["encoding"]),
            "aim": Aim(**{given["measure"]: given["level"]}),
            "suffix": given["suffix"],
            "version": int(given["detector"]) if given["detector"].isdigit() else None,
            "embeddings": given["detector"] != WORDS,
        }


class QueueForm(forms.Form):
    count = forms.IntegerField(min_value=1, max_value=10**6, label="How many of the likeliest")


@study_page(Role.RESEARCHER)
def detect(request: Request, member: Member) -> HttpResponse:
    study = member.study
    form = ScoringForm(posted(request), request.FILES or None)
    versions = study.detectors.select_related("job").order_by("-version")
    form.offer(list(versions.exclude(stored_as="").values_list("version", flat=True)))
    if form.is_valid():
        with refusals_on(form):
            scoring = services.start_scoring(study=study, author=request.user, **form.choices())
            return redirect("scoring", study.slug, scoring.pk)
    page = Paginator(versions, LISTED).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "page": page,
        "scorings": study.scorings.select_related("job")
        .defer("likeliest")
        .order_by("-pk")[:LISTED],
        "is_busy": any(not (it.card or it.job.is_finished) for it in page),
        "has_worker": lane_is_served(Lane.BULK),
    }
    return render(request, "detection/detect.html", context)


@require_POST
@study_page(Role.RESEARCHER)
def make_detector(request: Request, member: Member) -> HttpResponse:
    with refusals_as_messages(request):
        version = services.request_detector(
            study=member.study, embeddings=WORDS not in request.POST
        )
        if version.card:
            messages.success(request, f"Nothing has changed since version {version.version}.")
        else:
            features = "with" if version.wants_embeddings else "without"
            messages.success(request, f"Making version {version.version}, {features} embeddings.")
    return redirect("detect", member.study.slug)


@study_page(Role.RESEARCHER)
def model_card(request: Request, member: Member, version: int) -> HttpResponseBase:
    shown = fitted_version(member.study, version)
    if "model" in request.GET:
        return download_model(shown)
    if "json" in request.GET:
        return JsonResponse(shown.card, json_dumps_params={"indent": 2})
    return render(request, "detection/card.html", {"detector": shown, "card": shown.card})


@study_page(Role.RESEARCHER)
@after_notice
def scoring(request: Request, member: Member, pk: int) -> HttpResponseBase:
    study = member.study
    shown = get_object_or_404(study.scorings.select_related("job", "detector"), pk=pk)
    if "delete" in request.POST:
        services.delete_scorings(study.scorings.filter(pk=pk))
        messages.success(request, f"Deleted the scores for {shown.name}.")
        return redirect("detect", study.slug)
    if request.method == "POST":
        with refusals_as_messages(request):
            services.send_to_queue(scoring=shown, **valid(QueueForm(request.POST)))
        return redirect("scoring", study.slug, pk)
    if "download" in request.GET:
        return download_scores(shown)
    context = {
        "scoring": shown,
        "page": Paginator(shown.likeliest, LISTED).get_page(request.GET.get("page")),
        "form": QueueForm(initial={"count": min(len(shown.likeliest), 200)}),
        "has_worker": lane_is_served(Lane.BULK),
    }
    return render(request, "detection/scoring.html", context)
