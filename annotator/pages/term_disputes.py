"""Where experts rule on terms, and researchers look on."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotator.labeling.models import MAX_NOTE_LENGTH
from annotator.lexicons.models import Term, TermLabel
from annotator.lexicons.rulings import find_conflicting_wildcards, rule_on_term
from annotator.lexicons.selectors import disputed_terms, stuck_terms, with_history
from annotator.pages.comfort import after_notice
from annotator.pages.confirmations import format_list
from annotator.pages.shared import Request, refusals_as_messages, study_page, valid
from annotator.reports.contexts import term_contexts
from annotator.studies.models import Member, Role

ON_A_PAGE = 20


class RulingForm(forms.Form):
    term = forms.IntegerField()
    corrects = forms.IntegerField(required=False)
    label = forms.ChoiceField(choices=TermLabel.choices)
    reason = forms.CharField(max_length=MAX_NOTE_LENGTH)


@study_page(Role.EXPERT, Role.RESEARCHER)
@after_notice
def term_disputes(request: Request, member: Member, kind: str) -> HttpResponse:
    study = member.study
    if request.method == "POST":
        with refusals_as_messages(request):
            given = valid(RulingForm(request.POST))
            term = get_object_or_404(study.terms, pk=given.pop("term"))
            rule_on_term(expert=member, term=term, **given)
            _report_ruling(request, term, given["label"])
        return redirect(request.get_full_path())

    lists = {
        "disputes": disputed_terms(study).order_by("-count", "pk"),
        "stuck": stuck_terms(study).order_by("-count", "pk"),
        "ruled": study.terms.filter(rulings__is_superseded=False).order_by("-rulings"),
    }
    page = Paginator(with_history(lists[kind]), ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "kind": kind,
        "counts": {name: listed.count() for name, listed in lists.items()},
        "page": page,
        "terms": list(zip(page, term_contexts(list(page)), strict=True)),
        "labels": TermLabel.choices,
        "has_annotator": study.members.filter(is_annotator=True).exists(),
        "max_note_length": MAX_NOTE_LENGTH,
    }
    return render(request, "lexicons/disputes.html", context)


def _report_ruling(request: Request, term: Term, label: str) -> None:
    """Add messages that state the stored ruling and its effect on the name lists."""
    effect = "in neither list of names" if label == TermLabel.NEITHER else f"in the {label} names"
    messages.success(request, f"Ruled “{term.text}” {label}. It is {effect}.")
    if wildcards := find_conflicting_wildcards(term, label):
        messages.warning(
            request,
            f"These entries still match it, and other words too: {format_list(wildcards)}. "
            "Edit them under Lists.",
        )
