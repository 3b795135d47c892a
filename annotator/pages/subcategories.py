"""The words that mark each sub-category."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotator.lexicons.services import propose_term
from annotator.pages.comfort import after_notice
from annotator.pages.shared import Request, refusals_as_messages, study_page
from annotator.reports.samples import caveat_for
from annotator.reports.subcategories import kinds
from annotator.studies.models import Member, Role


@study_page(Role.EXPERT, Role.RESEARCHER)
@after_notice
def subcategories(request: Request, member: Member) -> HttpResponse:
    if request.method == "POST":
        with refusals_as_messages(request):
            term = propose_term(member=member, text=request.POST.get("text", ""))
            messages.success(request, f"You have proposed “{term.text}” to the judges.")
        return redirect("subcategories", member.study.slug)
    return render(
        request,
        "lexicons/subcategories.html",
        {"kinds": kinds(member.study), "caveat": caveat_for(member.study)},
    )
