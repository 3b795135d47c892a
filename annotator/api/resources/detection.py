from dataclasses import fields
from typing import Any

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotator.api.endpoint import RESEARCHERS, Call, Endpoint
from annotator.api.paging import page_of
from annotator.api.resources.imports import FilesInput, ImportOutput
from annotator.api.resources.jobs import JobOutput
from annotator.api.shapes import Input, ModelOutput, Number, Output, Verbatim, key, one_of, strings
from annotator.corpus.limits import MAX_TEXT_LENGTH
from annotator.corpus.models import Import
from annotator.detection import services
from annotator.detection.applying import Aim, running
from annotator.detection.models import DetectorVersion, QueueResult, Scoring
from annotator.detection.selectors import download_model, download_scores, fitted_version
from annotator.exports.formats import TABLE_SUFFIXES

MOST_TEXTS = 1000


class DetectorInput(Input):
    embeddings = serializers.BooleanField(default=True, help_text="Without, it is far quicker.")


class AimInput(Input):
    """Give one at most of `threshold`, `precision` and `recall`."""

    detector = key(default=None, allow_null=True, help_text="A version.")
    threshold = Number(default=None, allow_null=True, help_text="By default, the detector's own.")
    precision = Number(default=None, allow_null=True, help_text="Set the threshold for this.")
    recall = Number(default=None, allow_null=True, help_text="Set the threshold for this.")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        aim = Aim(**{it.name: data.pop(it.name) for it in fields(Aim)})
        return {"aim": aim, "version": data.pop("detector")} | super().validate(data)


class TextsInput(AimInput):
    texts = serializers.ListField(
        child=serializers.CharField(max_length=MAX_TEXT_LENGTH, trim_whitespace=False),
        min_length=1,
        max_length=MOST_TEXTS,
    )


class ScoringInput(AimInput, DetectorInput, FilesInput):
    """Files, read as an import reads them. Give one at most of the three thresholds."""

    format = one_of([it.removeprefix(".") for it in TABLE_SUFFIXES], default="jsonl")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        own = {"suffix": f".{data.pop('format')}", "embeddings": data.pop("embeddings")}
        return own | super().validate(data)


class QueueInput(Input):
    count = key(required=False, help_text="Of the likeliest. By default all, up to 5,000.")


class DetectionReasonOutput(Output):
    text = serializers.CharField()
    weight = Number()
    cue = serializers.CharField(allow_null=True)


class DetectionOutput(Output):
    probability = Number()
    label = one_of([0, 1])
    subcategories = serializers.DictField(child=Number())
    reasons = DetectionReasonOutput(many=True)


class DetectionsOutput(Verbatim):
    detector = serializers.IntegerField()
    threshold = Number()
    results = DetectionOutput(many=True, help_text="In the order of the texts.")


class DetectorOutput(ModelOutput):
    job = JobOutput()
    card = serializers.DictField(allow_null=True, help_text="Null until it is fitted.")

    class Meta:
        model = DetectorVersion
        fields = ("version", "job", "card", "created_at")


class QueueResultOutput(ModelOutput):
    queued = serializers.IntegerField(help_text="Put at the head of round 1.")
    started = serializers.IntegerField(help_text="Already labelled or handed out.")
    filtered = serializers.IntegerField(help_text="Set aside by language or negativity.")
    duplicates = serializers.IntegerField(help_text="Copies of another tweet that was sent.")
    rejected = serializers.IntegerField(source="origin.rejected", help_text="Not imported.")

    class Meta:
        model = QueueResult
        fields = ("queued", "started", "filtered", "duplicates", "rejected")


class ScoringOutput(ModelOutput):
    name = serializers.CharField(help_text="Its files' names.")
    job = JobOutput()
    detector = serializers.IntegerField(source="detector.version")
    expected = serializers.DictField(
        allow_null=True, help_text="The `threshold`, and its held-out `precision` and `recall`."
    )
    notices = strings()
    queue_result = QueueResultOutput(
        allow_null=True, help_text="Of the latest request to queue, once its import is done."
    )

    class Meta:
        model = Scoring
        fields = (
            *("id", "name", "job", "detector", "expected"),
            *("scored", "flagged", "rejected", "notices", "queue_result", "created_at"),
        )


def _scoring(call: Call, pk: int) -> Scoring:
    return get_object_or_404(call.study.scorings.defer("likeliest"), pk=pk)


@Endpoint("POST", "score/", RESEARCHERS, body=TextsInput, answer=DetectionsOutput)
def score_texts(call: Call) -> dict[str, Any]:
    """Score up to 1,000 texts at once.

    By the latest detector that has been made, unless you name a version.
    """
    version = fitted_version(call.study, call.body["version"])
    with running(version) as detector:
        threshold = call.body["aim"].threshold_of(detector)
        results = detector.score(call.body["texts"], threshold)
    return {"detector": version.version, "threshold": threshold, "results": results}


@Endpoint("POST", "detectors/", RESEARCHERS, body=DetectorInput, answer=DetectorOutput, status=202)
def make_detector(call: Call) -> DetectorVersion:
    """Make a detector from the labels so far.

    If nothing has changed since the latest, that one is the answer.
    """
    return services.request_detector(study=call.study, **call.body)


@Endpoint("GET", "detectors/", RESEARCHERS, answer=page_of(DetectorOutput))
def list_detectors(call: Call) -> dict[str, Any]:
    """List the detectors, the newest first."""
    return call.page(call.study.detectors.select_related("job").order_by("-pk"))


@Endpoint("GET", "detectors/<int:version>/", RESEARCHERS, answer=DetectorOutput)
def read_detector(call: Call, version: int) -> DetectorVersion:
    """Read a detector's card."""
    return get_object_or_404(call.study.detectors, version=version)


@Endpoint("GET", "detectors/<int:version>/file/", RESEARCHERS, download=True)
def download_detector(call: Call, version: int) -> FileResponse:
    """Download a detector, for `modeling.detection.load`."""
    return download_model(fitted_version(call.study, version))


@Endpoint("POST", "scorings/", RESEARCHERS, upload=ScoringInput, answer=ScoringOutput, status=202)
def start_scoring(call: Call) -> Scoring:
    """Score files of tweets in the background.

    Unless you name a version, by a detector that has learned from all the labels so far.
    """
    return services.start_scoring(study=call.study, author=call.user, **call.body)


@Endpoint("GET", "scorings/", RESEARCHERS, answer=page_of(ScoringOutput))
def list_scorings(call: Call) -> dict[str, Any]:
    """List the scored files of the last week, the newest first."""
    listed = call.study.scorings.select_related("job", "detector").defer("likeliest")
    return call.page(listed.order_by("-pk"))


@Endpoint("GET", "scorings/<int:pk>/", RESEARCHERS, answer=ScoringOutput)
def read_scoring(call: Call, pk: int) -> Scoring:
    """Read a scoring's counts."""
    return _scoring(call, pk)


@Endpoint("GET", "scorings/<int:pk>/file/", RESEARCHERS, download=True)
def download_scoring(call: Call, pk: int) -> FileResponse:
    """Download the scores, once their job is done."""
    return download_scores(_scoring(call, pk))


@Endpoint(
    "POST",
    "scorings/<int:pk>/queue/",
    RESEARCHERS,
    body=QueueInput,
    answer=ImportOutput,
    status=202,
)
def queue_flagged(call: Call, pk: int) -> Import:
    """Import the flagged tweets, to be labelled before any other.

    Once the import's job is done, the scoring's `queue_result` says how many were queued.
    """
    return call.study.imports.get(
        job=services.send_to_queue(scoring=_scoring(call, pk), **call.body)
    )


@Endpoint("DELETE", "scorings/<int:pk>/", RESEARCHERS)
def delete_scoring(call: Call, pk: int) -> None:
    """Delete the scores, or cancel them."""
    services.delete_scorings(call.study.scorings.filter(pk=_scoring(call, pk).pk))
