"""The page that answers "are we done?"."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotator.core.database import snapshot
from annotator.corpus.selectors import imported_votes, ready_imports
from annotator.jobs.models import Lane
from annotator.jobs.selectors import lane_is_served
from annotator.learning.selectors import model_state
from annotator.learning.services import try_again
from annotator.pages.shared import Request, chart, refusals_as_messages, study_page, valid
from annotator.reports.calibration import calibration
from annotator.reports.charts.finds import draw_finds
from annotator.reports.finds import finds
from annotator.reports.prevalence import audit
from annotator.reports.sway import sway
from annotator.studies.limits import MOST_RANDOM_OWED
from annotator.studies.models import Member, Role
from annotator.studies.services import configure_study

VERSIONS_ON_A_PAGE = 10


class MoreRandomForm(forms.Form):
    random_owed = forms.IntegerField(
        min_value=0, max_value=MOST_RANDOM_OWED, label="Draw the next tweets at random"
    )


@study_page(Role.EXPERT, Role.RESEARCHER)
def progress(request: Request, member: Member) -> HttpResponse:
    study = member.study
    with snapshot():
        search = finds(study)
        context = {"finds": search, "audit": audit(study), "sway": sway(study)}
    versions = study.model_versions.order_by("-version")
    context |= {
        "assured_recall": search.assured_recall(),
        "has_imported": imported_votes(ready_imports(study)).exists(),
        "model": model_state(study),
        "has_worker": lane_is_served(Lane.LEARNING),
        "calibration": calibration(study),
        "form": MoreRandomForm(initial={"random_owed": study.random_owed or 100}),
        "page": Paginator(versions, VERSIONS_ON_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "reports/progress.html", context)


@study_page(Role.EXPERT, Role.RESEARCHER)
def finds_chart(request: Request, member: Member) -> HttpResponse:
    with snapshot():
        draws, prevalence = finds(member.study).draws, audit(member.study).distinct
    return chart(draw_finds(draws, prevalence))


@require_POST
@study_page(Role.RESEARCHER)
def more_random(request: Request, member: Member) -> HttpResponse:
    with refusals_as_messages(request):
        configure_study(study=member.study, **valid(MoreRandomForm(request.POST)))
        messages.success(request, "Saved.")
    return redirect("progress", member.study.slug)


@require_POST
@study_page(Role.EXPERT, Role.RESEARCHER)
def retry_model(request: Request, member: Member) -> HttpResponse:
    try_again(member.study)
    messages.success(request, "It is trying the encoder again.")
    return redirect("study", member.study.slug)
