from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotator.api.endpoint import EXPERTS, LEADS, Call, Endpoint
from annotator.api.paging import page_of
from annotator.api.resources.voting import SuggestionOutput, TweetTextOutput, ticked
from annotator.api.shapes import Input, ModelOutput, Output, counts, key, one_of, strings
from annotator.labeling import items, rulings, selectors
from annotator.labeling.models import MAX_NOTE_LENGTH, ROLE_IN_ROUND, Case, Item, Ruling, Vote
from annotator.labeling.outcome import SURE
from annotator.reports.adjudication import MAX_SEARCH_LENGTH, WHYS, Brief, narrowed, show_briefs


class BriefQuery(Input):
    ignores_unknown = True

    q = serializers.CharField(max_length=MAX_SEARCH_LENGTH, default="", help_text="Words in it.")
    why = one_of(WHYS, required=False)
    voter = key(required=False, help_text="A member's id.")


class RulingInput(Input):
    ignores_unknown = True

    label = one_of(SURE)
    reason = serializers.CharField(max_length=MAX_NOTE_LENGTH)
    subcategories = ticked()


class PromotionInput(Input):
    use = one_of([items.CODEBOOK, *Item.Use.values])


class VoteOutput(ModelOutput):
    annotator = serializers.CharField(source="assignment.member.user.username")
    round = one_of(ROLE_IN_ROUND, source="assignment.round")
    subcategories = counts(allow_null=True)

    class Meta:
        model = Vote
        fields = (
            *("annotator", "round", "label", "subcategories", "note", "standing"),
            *("seconds", "codebook_version", "created_at"),
        )


class RulingOutput(ModelOutput):
    tweet = TweetTextOutput(source="case.tweet")
    label = one_of(SURE)
    subcategories = counts(allow_null=True)
    expert = serializers.CharField(source="expert.user.username")

    class Meta:
        model = Ruling
        fields = (
            *("id", "tweet", "label", "subcategories", "reason", "expert", "expert_voted"),
            *("is_superseded", "created_at"),
        )


class BriefOutput(Output):
    id = serializers.IntegerField(source="case.pk")
    tweet = TweetTextOutput(source="case.tweet")
    votes = VoteOutput(many=True)
    other_votes = VoteOutput(many=True, help_text="Those that do not count.")
    disputed_subcategories = strings()
    suggestion = SuggestionOutput(allow_null=True)
    reason = serializers.CharField(required=False, help_text="Why it is stuck, if it is.")

    def to_representation(self, instance: Brief) -> dict[str, Any]:
        body = super().to_representation(instance)
        return body | {"reason": instance.why_stuck} if instance.why_stuck else body


def _briefs(call: Call, cases: QuerySet[Case]) -> dict[str, Any]:
    def load(keys: list[int]) -> list[Brief]:
        shown = Case.objects.filter(pk__in=keys).select_related("tweet__chances").order_by("pk")
        return show_briefs(member=call.member, cases=list(shown))

    return call.page(narrowed(cases, **call.query), load)


@Endpoint("GET", "disputes/", LEADS, query=BriefQuery, answer=page_of(BriefOutput))
def list_disputes(call: Call) -> dict[str, Any]:
    """List the open disputes."""
    return _briefs(call, selectors.disputes(call.study))


@Endpoint("GET", "stuck/", LEADS, query=BriefQuery, answer=page_of(BriefOutput))
def list_stuck(call: Call) -> dict[str, Any]:
    """List the tweets that no current member may take."""
    return _briefs(call, selectors.stuck_cases(call.study))


@Endpoint("GET", "doubted/", LEADS, query=BriefQuery, answer=page_of(BriefOutput))
def list_doubted(call: Call) -> dict[str, Any]:
    """List the agreed labels that the model doubts."""
    return _briefs(call, selectors.doubted_cases(call.study))


@Endpoint("GET", "noted/", LEADS, query=BriefQuery, answer=page_of(BriefOutput))
def list_noted(call: Call) -> dict[str, Any]:
    """List the agreed tweets that have a vote with a note."""
    return _briefs(call, selectors.get_noted_cases(call.study))


@Endpoint("POST", "disputes/<int:pk>/ruling/", body=RulingInput, answer=RulingOutput)
def rule(call: Call, pk: int) -> Ruling:
    """Rule on a tweet that is disputed, stuck or doubted, or that has a note.

    For experts.
    """
    case, expert = selectors.case_and_member(user=call.user, pk=pk)
    return rulings.rule(expert=expert, case=case, **call.body)


@Endpoint("POST", "rulings/<int:pk>/correction/", body=RulingInput, answer=RulingOutput)
def correct_ruling(call: Call, pk: int) -> Ruling:
    """Correct a ruling.

    For experts.
    """
    ruling, expert = selectors.ruling_and_member(user=call.user, pk=pk)
    return rulings.correct_ruling(expert=expert, ruling=ruling, **call.body)


@Endpoint("POST", "rulings/<int:pk>/promote/", EXPERTS, body=PromotionInput)
def promote_ruling(call: Call, pk: int) -> None:
    """Make a codebook example, a training item or a check item of a ruling."""
    ruling = get_object_or_404(selectors.standing_rulings(call.study), pk=pk)
    items.promote(expert=call.member, ruling=ruling, **call.body)
