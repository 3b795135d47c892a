"""Judging names, many to a screen."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotator.labeling.models import Vote
from annotator.lexicons import judging
from annotator.lexicons.models import TermLabel
from annotator.lexicons.selectors import OPEN, get_live_judgments
from annotator.lexicons.services import propose_term
from annotator.pages.comfort import after_notice
from annotator.pages.confirmations import format_list
from annotator.pages.lexicon_state import scan_state
from annotator.pages.shared import Request, chart, refusals_as_messages, study_page
from annotator.reports.charts.term_yield import draw_yield
from annotator.reports.contexts import term_contexts
from annotator.reports.term_yield import term_yield
from annotator.studies.models import Member

CHOICES = [*((label.value, label.label, key) for key, label in enumerate(TermLabel, 1))]
CHOICES += [(judging.SKIP, "Skip", 4)]


@study_page()
@after_notice
def terms(request: Request, member: Member) -> HttpResponse:
    if request.method == "POST":
        _judge(request, member)
        return redirect("terms", member.study.slug)

    context = scan_state(member.study)
    is_earlier = "earlier" in request.GET
    if is_earlier:
        own = member.judgments.filter(standing__in=Vote.LIVE).select_related("term")
        latest = list(own.order_by("-pk")[: 2 * judging.SCREEN])[::-1]
        shown, chosen = [own.term for own in latest], [own.label for own in latest]
    else:
        shown = judging.claim_screen(member) if member.is_annotator else []
        chosen = [""] * len(shown)
    context |= {
        "rows": [
            {
                "name": f"term-{term.pk}",
                "title": term.text,
                "count": term.count,
                "notes": [written for written in term.spellings if written != term.text],
                "contexts": contexts,
                "chosen": label,
            }
            for term, contexts, label in zip(shown, term_contexts(shown), chosen, strict=True)
        ],
        "choices": CHOICES[:-1] if is_earlier else CHOICES,
        "is_earlier": is_earlier,
        "yield": term_yield(member),
        "judged": member.judgments.filter(standing__in=Vote.LIVE).count(),
    }
    return render(request, "lexicons/terms.html", context)


def _judge(request: Request, member: Member) -> None:
    answers = {answer for answer, _, _ in CHOICES}
    labels = {
        int(number): str(answer)
        for name, answer in request.POST.items()
        if (number := name.removeprefix("term-")[:18]).isdecimal() and answer in answers
    }
    if bound := judging.judge_terms(member=member, labels=labels):
        listed = ", ".join(term.text for term in bound)
        why = "An expert has ruled, or you could see the other judge's answer"
        messages.warning(request, f"{why}, so your judgment stands on: {listed}.")
    _report_judgments(request, member, labels, {term.pk for term in bound})


def _report_judgments(
    request: Request, member: Member, labels: dict[int, str], locked_ids: set[int]
) -> None:
    """Add messages that state the stored judgments, and which of them do not count."""
    judgments = get_live_judgments(member, labels.keys() - locked_ids)
    texts_by_label = {
        label: [judgment.term.text for judgment in judgments if judgment.label == label]
        for label in TermLabel.values
    }
    summaries = [
        f"{len(texts):,} {label}"
        + ("" if label == TermLabel.NEITHER else f" ({format_list(texts)})")
        for label, texts in texts_by_label.items()
        if texts
    ]
    if skip_count := list(labels.values()).count(judging.SKIP):
        summaries.append(f"{skip_count:,} skipped")
    if summaries:
        messages.success(request, f"Saved: {', '.join(summaries)}.")
    elif not locked_ids:
        messages.warning(request, "Nothing was saved, because no term had an answer.")
    surplus = [judgment.term.text for judgment in judgments if judgment.standing != judging.COUNTED]
    if surplus:
        why = "These terms have enough judges already, so your judgment does not count"
        messages.warning(request, f"{why}: {format_list(surplus)}.")


@require_POST
@study_page()
def propose(request: Request, member: Member) -> HttpResponse:
    with refusals_as_messages(request):
        term = propose_term(member=member, text=request.POST.get("text", ""))
        news = "is next in the judges' queue" if term.status in OPEN else "has been judged already"
        messages.success(request, f"“{term.text}” {news}.")
    return redirect("terms", member.study.slug)


@study_page()
def yield_chart(request: Request, member: Member) -> HttpResponse:
    return chart(draw_yield(term_yield(member)))
