"""A study's first page: the dashboard, or for those who may not see votes, their own work."""

from django.http import HttpResponse
from django.shortcuts import render

from annotator.core.database import snapshot
from annotator.corpus.selectors import has_tweets
from annotator.jobs.models import Lane
from annotator.jobs.selectors import lane_is_served
from annotator.labeling.outcome import Status
from annotator.labeling.selectors import get_votes_counted_for_voter
from annotator.learning.selectors import model_state
from annotator.pages.shared import Request, study_page
from annotator.reports.agreement import tweet_agreement
from annotator.reports.next_steps import checklist, next_step
from annotator.reports.progress import contributions, progress
from annotator.studies.models import Member
from annotator.studies.selectors import unfilled_roles


@study_page()
def overview(request: Request, member: Member) -> HttpResponse:
    study = member.study
    if not member.sees_votes:
        own = get_votes_counted_for_voter(member)
        context = {
            "step": next_step(member),
            "ruled": own.filter(assignment__case__status=Status.RULED).count(),
            "first": own.filter(assignment__round=1).count(),
            "second": own.filter(assignment__round=2).count(),
        }
        return render(request, "study/own_work.html", context)

    with snapshot():
        dashboard = {
            "has_tweets": has_tweets(study),
            "progress": progress(study),
            "people": contributions(study),
            "agreement": tweet_agreement(study)[0],
            "model": model_state(study),
            "has_worker": lane_is_served(Lane.LEARNING),
            "step": next_step(member),
            "unfilled_roles": unfilled_roles(study),
            "checklist": checklist(study) if member.is_researcher else [],
        }
    return render(request, "study/dashboard.html", dashboard)
