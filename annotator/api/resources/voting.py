"""The busy path. Its answers are built as plain dicts, and their fields only describe them."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from rest_framework import serializers

from annotator.accounts.selectors import comfort_of
from annotator.api.endpoint import ANNOTATORS, MEMBERS, Call, Endpoint
from annotator.api.shapes import Input, Number, Output, Verbatim, key, one_of, strings
from annotator.corpus.models import Tweet
from annotator.labeling import queue, selectors, voting, wellbeing
from annotator.labeling.models import MAX_NOTE_LENGTH, ROLE_IN_ROUND, Assignment
from annotator.labeling.outcome import SURE, Label


def ticked() -> serializers.ListField:
    about = "The names that apply to a positive. Without it, they were not asked."
    return strings(max_length=100, default=None, allow_null=True, help_text=about)


def create_displayed_field() -> serializers.IntegerField:
    help_text = "The id of the prefetched assignment that you are now displaying."
    return key(source="displayed_id", default=None, allow_null=True, help_text=help_text)


class NextInput(Input):
    ignores_unknown = True

    round = one_of(ROLE_IN_ROUND, default=1)
    ahead = serializers.BooleanField(default=False)

    def to_internal_value(self, data: Any) -> Any:
        valid = super().to_internal_value(data)
        if "round" not in data and set(data) - {"ahead"}:
            raise serializers.ValidationError('Send JSON, such as {"round": 2}.')
        return valid


class HandInput(Input):
    ignores_unknown = True

    round = one_of(ROLE_IN_ROUND)
    since = serializers.DateTimeField(
        default=lambda: timezone.now() - timedelta(days=1), help_text="When your day began."
    )
    displayed = create_displayed_field()


class LighterInput(Input):
    ignores_unknown = True

    is_on = serializers.BooleanField()


class AnswerInput(Input):
    ignores_unknown = True

    take_next = serializers.BooleanField(
        default=True, help_text="If false, no assignment is leased, and `next` is null."
    )
    displayed = create_displayed_field()


class VoteInput(AnswerInput):
    label = one_of(Label.values)
    note = serializers.CharField(max_length=MAX_NOTE_LENGTH, allow_blank=True, default=None)
    seconds = Number(min_value=0, max_value=1e9, default=None)
    subcategories = ticked()
    codebook_version = serializers.IntegerField(min_value=1, default=None)
    request_id = serializers.CharField(max_length=64, default="")


class NoteInput(AnswerInput):
    note = serializers.CharField(max_length=MAX_NOTE_LENGTH, allow_blank=True)
    request_id = serializers.CharField(max_length=64, default="")


def _text(tweet: Tweet) -> dict[str, Any]:
    beside = {"translation": tweet.translation, "quoted_text": tweet.quoted}
    return {"id": tweet.source_id, "text": tweet.text} | {k: v for k, v in beside.items() if v}


def _assignment(assignment: Assignment | None) -> dict[str, Any] | None:
    if assignment is None:
        return None
    return {
        "id": assignment.pk,
        "tweet": _text(assignment.tweet),
        "suggestion": assignment.case and assignment.case.suggestion_in(assignment.round),
        "codebook_version": assignment.member.study.codebook_version,
    }


class TweetTextOutput(Output):
    id = serializers.CharField(help_text="The source's.")
    text = serializers.CharField()
    translation = serializers.CharField(required=False)
    quoted_text = serializers.CharField(required=False)

    def to_representation(self, instance: Tweet) -> dict[str, Any]:
        return _text(instance)


class ReasonOutput(Verbatim):
    text = serializers.CharField(help_text="A word, or a cue's title.")
    weight = Number()
    cue = serializers.CharField(allow_null=True)
    places = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="Where it starts and ends in the text, in code points.",
    )


class SuggestionOutput(Verbatim):
    probability = Number()
    label = one_of(SURE)
    reasons = ReasonOutput(many=True)
    basis = one_of(["words", "likeness", "starter"])
    model_version = serializers.IntegerField()
    subcategories = serializers.DictField(child=Number(), required=False)


class AssignmentOutput(Verbatim):
    id = serializers.IntegerField()
    tweet = TweetTextOutput()
    suggestion = SuggestionOutput(allow_null=True)
    codebook_version = serializers.IntegerField()


class UpcomingOutput(Verbatim):
    next = AssignmentOutput(allow_null=True)
    is_counted = serializers.BooleanField(
        required=False,
        help_text="False if the vote came too late to count in the label. A skip has none.",
    )


class AllowanceOutput(Verbatim):
    tweets = serializers.IntegerField(allow_null=True)
    positives = serializers.IntegerField(allow_null=True)


class HandOutput(Verbatim):
    assignments = AssignmentOutput(many=True)
    left_today = AllowanceOutput()
    is_lighter = serializers.BooleanField()


def _split_body(call: Call) -> tuple[dict[str, Any], voting.NextOptions]:
    """Return the answer's own fields, and those of `AnswerInput`."""
    fields = dict(call.body)
    next_options = voting.NextOptions(*map(fields.pop, voting.NextOptions._fields))
    return fields, next_options


def _parse_vote(call: Call) -> dict[str, Any]:
    fields, next_options = _split_body(call)
    return {"ballot": voting.Ballot(**fields), "next_options": next_options}


def _serialize_result(result: voting.AnswerResult) -> dict[str, Any]:
    body: dict[str, Any] = {"next": _assignment(result.next_assignment)}
    if result.vote:
        body["is_counted"] = result.vote.is_counted_for_voter
    return body


@Endpoint("POST", "assignments/<int:pk>/vote/", body=VoteInput, answer=UpcomingOutput)
def vote(call: Call, pk: int) -> dict[str, Any]:
    """Vote, and take the next assignment."""
    assignment = selectors.assignment_of(user=call.user, pk=pk)
    return _serialize_result(voting.cast_vote(assignment=assignment, **_parse_vote(call)))


@Endpoint("POST", "assignments/<int:pk>/correction/", body=VoteInput, answer=UpcomingOutput)
def correct_vote(call: Call, pk: int) -> dict[str, Any]:
    """Correct your vote."""
    assignment = selectors.assignment_of(user=call.user, pk=pk)
    return _serialize_result(voting.correct_vote(assignment=assignment, **_parse_vote(call)))


@Endpoint("POST", "assignments/<int:pk>/note/", body=NoteInput, answer=UpcomingOutput)
def correct_note(call: Call, pk: int) -> dict[str, Any]:
    """Change the note of your vote, and nothing else."""
    assignment = selectors.assignment_of(user=call.user, pk=pk)
    fields, next_options = _split_body(call)
    result = voting.correct_note(assignment=assignment, next_options=next_options, **fields)
    return _serialize_result(result)


@Endpoint("POST", "assignments/<int:pk>/skip/", body=AnswerInput, answer=UpcomingOutput)
def skip(call: Call, pk: int) -> dict[str, Any]:
    """Leave a tweet to someone else."""
    assignment = selectors.assignment_of(user=call.user, pk=pk)
    next_options = voting.NextOptions(**call.body)
    return _serialize_result(voting.skip(assignment=assignment, next_options=next_options))


@Endpoint(
    "POST", "assignments/next/", MEMBERS, body=NextInput, answer=AssignmentOutput, may_be_empty=True
)
def next_assignment(call: Call) -> dict[str, Any] | None:
    """Take your current assignment, or the one after it.

    Round 1 needs the annotator role, and round 2 the reviewer role. 204 says that there is none.
    """
    return _assignment(queue.claim_next(member=call.member, **call.body))


@Endpoint("POST", "assignments/hand/", MEMBERS, body=HandInput, answer=HandOutput, name="hand")
def hand(call: Call) -> dict[str, Any]:
    """Take your next three assignments, or none at your daily limit.

    Round 1 needs the annotator role, and round 2 the reviewer role.
    """
    left = wellbeing.allowance(comfort_of(call.user), since=call.body["since"])
    held = wellbeing.claim_hand(
        member=call.member,
        round=call.body["round"],
        left=left,
        displayed_id=call.body["displayed_id"],
    )
    return {
        "assignments": list(map(_assignment, held)),
        "left_today": left._asdict(),
        "is_lighter": call.member.wants_lighter_mix,
    }


@Endpoint("POST", "lighter-mix/", ANNOTATORS, body=LighterInput, name="lighter-mix")
def set_lighter_mix(call: Call) -> None:
    """Ask for fewer likely positives for a while."""
    wellbeing.set_lighter_mix(member=call.member, **call.body)
