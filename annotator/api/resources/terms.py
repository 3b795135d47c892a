from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotator.api.endpoint import ANNOTATORS, EXPERTS, LEADS, MEMBERS, Call, Endpoint
from annotator.api.paging import page_of
from annotator.api.shapes import Input, ModelOutput, Output, key, one_of, strings
from annotator.labeling.models import MAX_NOTE_LENGTH
from annotator.labeling.outcome import Status
from annotator.lexicons import judging, rulings, selectors, services
from annotator.lexicons.models import Judgment, Term, TermLabel, TermRuling
from annotator.reports.contexts import term_contexts


class TermQuery(Input):
    q = serializers.CharField(max_length=200, source="text__icontains", required=False)
    status = one_of(Status.values, required=False)
    label = one_of(TermLabel.values, required=False)
    stuck = serializers.BooleanField(default=False, help_text="Only those that no one may take.")


class ProposalInput(Input):
    ignores_unknown = True

    text = serializers.CharField()


class JudgmentInput(Input):
    term = key()
    label = one_of([*TermLabel.values, judging.SKIP])


class JudgmentsInput(Input):
    judgments = serializers.ListField(child=JudgmentInput(), max_length=1000)


class TermRulingInput(Input):
    label = one_of(TermLabel.values)
    reason = serializers.CharField(max_length=MAX_NOTE_LENGTH)
    corrects = key(required=False, help_text="The id of the ruling that this one supersedes.")


class TermNameOutput(Output):
    id = serializers.IntegerField()
    text = serializers.CharField()


class ContextOutput(Output):
    before = serializers.CharField()
    match = serializers.CharField()
    after = serializers.CharField()


class TermToJudgeOutput(TermNameOutput):
    spellings = strings()
    count = serializers.IntegerField()
    contexts = ContextOutput(many=True)


class ScreenOutput(Output):
    terms = TermToJudgeOutput(many=True)
    is_scanning = serializers.BooleanField(help_text="The corpus is being read for more.")


class JudgedOutput(Output):
    unchanged = TermNameOutput(many=True, help_text="Those whose earlier judgment has to stand.")
    surplus = TermNameOutput(many=True, help_text="Those whose judgment is stored but not counted.")


class JudgmentOutput(ModelOutput):
    annotator = serializers.CharField(source="member.user.username")

    class Meta:
        model = Judgment
        fields = ("annotator", "label", "standing", "created_at")


class TermRulingOutput(ModelOutput):
    expert = serializers.CharField(source="expert.user.username")

    class Meta:
        model = TermRuling
        fields = ("id", "expert", "label", "reason", "expert_voted", "is_superseded", "created_at")


class TermOutput(ModelOutput):
    spellings = strings()
    judgments = JudgmentOutput(many=True)
    rulings = TermRulingOutput(many=True)

    class Meta:
        model = Term
        fields = ("id", "text", "spellings", "count", "status", "label", "judgments", "rulings")


@Endpoint("GET", "terms/", LEADS, query=TermQuery, answer=page_of(TermOutput))
def list_terms(call: Call) -> dict[str, Any]:
    """List the candidate names, with their judgments and rulings.

    If the corpus has changed, this starts a `scan` job that finds them afresh.
    """
    services.keep_vocabulary_fresh(call.study)
    terms = selectors.stuck_terms(call.study) if call.query.pop("stuck") else call.study.terms
    return call.page(selectors.with_history(terms.filter(**call.query)))


@Endpoint("POST", "terms/", MEMBERS, body=ProposalInput, answer=TermNameOutput, name="propose")
def propose_term(call: Call) -> Term:
    """Propose a name, which goes to the head of the judges' queue."""
    return services.propose_term(member=call.member, **call.body)


@Endpoint("POST", "terms/next/", ANNOTATORS, answer=ScreenOutput)
def next_terms(call: Call) -> dict[str, Any]:
    """Take your screen of terms to judge."""
    scan = services.keep_vocabulary_fresh(call.study)
    terms = judging.claim_screen(call.member)
    shown = zip(terms, term_contexts(terms), strict=True)
    return {
        "terms": [vars(term) | {"contexts": contexts} for term, contexts in shown],
        "is_scanning": bool(scan and not scan.is_finished),
    }


@Endpoint("POST", "terms/judgments/", ANNOTATORS, body=JudgmentsInput, answer=JudgedOutput)
def judge_terms(call: Call) -> dict[str, Any]:
    """Judge terms, or correct your judgments."""
    labels = {it["term"]: it["label"] for it in call.body["judgments"]}
    unchanged = judging.judge_terms(member=call.member, labels=labels)
    judgments = selectors.get_live_judgments(call.member, labels)
    surplus = [judgment.term for judgment in judgments if judgment.standing != judging.COUNTED]
    return {"unchanged": unchanged, "surplus": surplus}


@Endpoint("POST", "terms/<int:pk>/ruling/", EXPERTS, body=TermRulingInput, answer=TermOutput)
def rule_on_term(call: Call, pk: int) -> Term:
    """Rule on a disputed or stuck term."""
    term = get_object_or_404(call.study.terms, pk=pk)
    rulings.rule_on_term(expert=call.member, term=term, **call.body)
    return selectors.with_history(call.study.terms.all()).get(pk=pk)
