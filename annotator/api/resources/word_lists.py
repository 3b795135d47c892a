from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotator.api.endpoint import LEADS, Call, Endpoint
from annotator.api.paging import page_of
from annotator.api.shapes import Input, ModelOutput, Output, counts, one_of, strings
from annotator.lexicons import lists
from annotator.lexicons.entries import MAX_ENTRIES, strip_comment, tidy
from annotator.lexicons.models import Kind, ListVersion, TermLabel
from annotator.studies.models import Study

KINDS = {"kind": Kind.values}


class ListChangeInput(Input):
    add = strings(max_length=MAX_ENTRIES, default=list)
    remove = strings(max_length=MAX_ENTRIES, default=list)
    reason = serializers.CharField(max_length=lists.MAX_REASON_LENGTH)


class ListsOutput(Output):
    versions = counts(help_text="Each list's version in force, by its kind.")


class WordListOutput(Output):
    kind = one_of(Kind.values)
    version = serializers.IntegerField()
    entries = strings()
    overruled = serializers.DictField(
        child=one_of(TermLabel.values),
        required=False,
        help_text="After a change: the names that were not added, each with its expert's ruling.",
    )


class ListChangeOutput(ModelOutput):
    version = serializers.IntegerField(source="number")
    added = strings()
    removed = strings()
    author = serializers.CharField(source="author.username", allow_null=True)

    class Meta:
        model = ListVersion
        fields = ("version", "added", "removed", "author", "reason", "created_at")


def _list(study: Study, kind: str, version: int | None = None) -> dict[str, Any]:
    version = version or lists.current_versions(study)[kind]
    return {"kind": kind, "version": version, "entries": lists.entries_of(study, kind, version)}


@Endpoint("GET", "lists/", LEADS, answer=ListsOutput)
def read_lists(call: Call) -> dict[str, Any]:
    """Name the word lists, with their versions."""
    return {"versions": lists.current_versions(call.study)}


@Endpoint("GET", "lists/<slug:kind>/", LEADS, KINDS, answer=WordListOutput)
def read_list(call: Call, kind: str) -> dict[str, Any]:
    """Read a word list."""
    return _list(call.study, kind)


@Endpoint("POST", "lists/<slug:kind>/", LEADS, KINDS, body=ListChangeInput, answer=WordListOutput)
def change_list(call: Call, kind: str) -> dict[str, Any]:
    """Add and remove entries.

    Entries are plain words; a single closing * means any ending. Any change makes a new version.
    """
    tidied: dict[str, Any] = {
        side: [
            entry
            for line in filter(None, map(strip_comment, call.body[side]))
            for entry in tidy(kind, line.strip())
        ]
        for side in ("add", "remove")
    }
    change = lists.change_list(study=call.study, kind=kind, author=call.user, **call.body | tidied)
    return _list(call.study, kind) | {"overruled": change.overruled}


@Endpoint("GET", "lists/<slug:kind>/<int:version>/", LEADS, KINDS, answer=WordListOutput)
def read_list_version(call: Call, kind: str, version: int) -> dict[str, Any]:
    """Read any version of a word list, counting from 1."""
    get_object_or_404(call.study.list_versions, kind=kind, number=version)
    return _list(call.study, kind, version)


@Endpoint("GET", "lists/<slug:kind>/changes/", LEADS, KINDS, answer=page_of(ListChangeOutput))
def list_changes(call: Call, kind: str) -> dict[str, Any]:
    """List the changes to a word list, the newest first."""
    changes = call.study.list_versions.filter(kind=kind).select_related("author")
    return call.page(changes.order_by("-pk"))
