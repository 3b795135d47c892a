"""Looking back over one's own votes, and the rulings on them. No one else's vote is shown."""

from typing import cast

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, OuterRef, Q, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotator.labeling.models import Ruling, Vote
from annotator.labeling.outcome import Label
from annotator.labeling.voting import Ballot, NextOptions, correct_vote
from annotator.pages.comfort import after_notice
from annotator.pages.shared import Request, refusals_as_messages, study_page, ticks_in, valid
from annotator.pages.tags import describe_answer
from annotator.studies.models import Member, Role
from annotator.studies.selectors import current_codebook

ON_A_PAGE = 20
LISTS = {
    "all": ("All", Q()),
    **{
        label.value: (name, Q(label=label))
        for label, name in zip(Label, ("Yes", "No", "Unsure"), strict=True)
    },
    "ruled": ("Ruled on", Q(ruled__isnull=False)),
    "overruled": ("Ruled otherwise", Q(ruled__isnull=False) & ~Q(ruled=F("label"))),
}


class CorrectionForm(forms.Form):
    assignment = forms.IntegerField()
    label = forms.ChoiceField(choices=Label.choices)


@study_page(Role.ANNOTATOR, Role.REVIEWER)
@after_notice
def own_votes(request: Request, member: Member) -> HttpResponse:
    if request.method == "POST":
        given = valid(CorrectionForm(request.POST))
        assignment = get_object_or_404(member.assignments, pk=given["assignment"])
        with refusals_as_messages(request):
            vote, _ = correct_vote(
                assignment=assignment,
                ballot=Ballot(given["label"], subcategories=ticks_in(request)),
                next_options=NextOptions(take_next=False),
            )
            _confirm_correction(request, cast(Vote, vote))
            return redirect(f"{request.get_full_path()}#vote-{assignment.pk}")
        return redirect(request.get_full_path())

    shown = request.GET.get("show", "all")
    shown = shown if shown in LISTS else "all"
    ruling = Ruling.objects.filter(case=OuterRef("assignment__case"), is_superseded=False)
    votes = (
        Vote.objects.filter(assignment__member=member, standing__in=Vote.LIVE)
        .annotate(ruled=Subquery(ruling.values("label")), reason=Subquery(ruling.values("reason")))
        .annotate(ruled_kinds=Subquery(ruling.values("subcategories")))
        .filter(LISTS[shown][1])
        .prefetch_related("assignment__case__tweet", "assignment__item")
        .order_by("-assignment")
    )
    context = {
        "lists": {key: title for key, (title, _) in LISTS.items()},
        "shown": shown,
        "codebook": current_codebook(member.study),
        "labels": Label.values,
        "page": Paginator(votes, ON_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "study/own_votes.html", context)


def _confirm_correction(request: Request, vote: Vote) -> None:
    description = describe_answer(vote, current_codebook(request.member.study))
    if vote.is_counted_for_voter:
        messages.success(request, f"Your vote is now: {description}.")
    else:
        messages.warning(request, f"Your vote is now: {description}. It still does not count.")
