from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotator.api.endpoint import RESEARCHERS, Call, Endpoint
from annotator.api.paging import page_of
from annotator.api.resources.jobs import JobOutput
from annotator.api.shapes import Input, ModelOutput, Output, strings
from annotator.removal import services
from annotator.removal.finding import MAX_LISTED_TWEETS
from annotator.removal.models import Erasure


class ErasureInput(Input):
    ids = strings(help_text="Or links to the tweets.")
    keep_copies = serializers.BooleanField(
        default=False, help_text="Keep their retweets and copies."
    )


class DeletionInput(Input):
    name = serializers.CharField(help_text="The study's, to show that you mean it.")


class ErasureOutput(ModelOutput):
    job = JobOutput()
    unknown = strings(help_text="The ids that the study did not have.")

    class Meta:
        model = Erasure
        fields = ("id", "job", "erased", "copies", "unknown", "created_at")


class PreviewTweetOutput(Output):
    id = serializers.CharField(source="source_id")
    text = serializers.CharField()
    author = serializers.CharField()
    is_retweet = serializers.BooleanField()


class ErasurePreviewOutput(Output):
    erased = serializers.IntegerField(help_text="The count of tweets that have one of the ids.")
    copies = serializers.IntegerField(help_text="The count of retweets and copies that go too.")
    kept = serializers.IntegerField(help_text="The count of tweets with the same text that stay.")
    redacted = serializers.IntegerField(help_text="The count of tweets that stay, redacted.")
    votes = serializers.IntegerField(help_text="The count of votes that go.")
    unknown = strings(help_text="The ids that the study does not have.")
    erased_tweets = PreviewTweetOutput(many=True, help_text=f"The first {MAX_LISTED_TWEETS}.")
    copy_tweets = PreviewTweetOutput(many=True, help_text=f"The first {MAX_LISTED_TWEETS}.")
    redacted_tweets = PreviewTweetOutput(many=True, help_text=f"The first {MAX_LISTED_TWEETS}.")
    kept_tweets = PreviewTweetOutput(many=True, help_text=f"The first {MAX_LISTED_TWEETS}.")


@Endpoint("POST", "erasures/preview/", RESEARCHERS, body=ErasureInput, answer=ErasurePreviewOutput)
def preview_erasure(call: Call) -> dict[str, Any]:
    """List what an erasure would delete and keep, without erasing anything."""
    selection = services.preview_erasure(study=call.study, **call.body)
    return {
        "erased": len(selection.named),
        "copies": len(selection.copies),
        "kept": len(selection.kept),
        "redacted": len(selection.quoting),
        "votes": selection.count_votes(),
        "unknown": selection.unknown,
        "erased_tweets": selection.named[:MAX_LISTED_TWEETS],
        "copy_tweets": selection.copies[:MAX_LISTED_TWEETS],
        "redacted_tweets": selection.quoting[:MAX_LISTED_TWEETS],
        "kept_tweets": selection.kept[:MAX_LISTED_TWEETS],
    }


@Endpoint("POST", "erasures/", RESEARCHERS, body=ErasureInput, answer=ErasureOutput, status=202)
def erase_tweets(call: Call) -> Erasure:
    """Erase tweets for good, with their votes, and the study's stored exports."""
    return services.start_erasure(study=call.study, author=call.user, **call.body)


@Endpoint("GET", "erasures/", RESEARCHERS, answer=page_of(ErasureOutput))
def list_erasures(call: Call) -> dict[str, Any]:
    """List the erasures, the newest first."""
    return call.page(call.study.erasures.select_related("job").defer("ids").order_by("-pk"))


@Endpoint("GET", "erasures/<int:pk>/", RESEARCHERS, answer=ErasureOutput)
def read_erasure(call: Call, pk: int) -> Erasure:
    """Read an erasure's counts."""
    return get_object_or_404(call.study.erasures, pk=pk)


@Endpoint("POST", "delete/", RESEARCHERS, body=DeletionInput)
def delete_study(call: Call) -> None:
    """Delete a study for good."""
    services.start_deleting(study=call.study, typed_name=call.body["name"])
