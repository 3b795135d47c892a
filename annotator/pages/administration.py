"""The administrator's page."""

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotator.accounts import services as accounts
from annotator.accounts.models import AccountLink, User
from annotator.core.errors import NotAllowed
from annotator.jobs.models import Lane
from annotator.pages.shared import Request, posted, refusals_on
from annotator.pages.translation_server import TranslationServerForm
from annotator.reports import installation
from annotator.studies.models import Role, Study
from annotator.studies.services import add_member


class ColleagueForm(forms.Form):
    username = forms.CharField(max_length=60)


def _require_administrator(request: Request) -> None:
    if not request.user.is_administrator:
        raise NotAllowed("This page is the administrator's.")


def _unled_studies() -> QuerySet[Study]:
    """A study made by command has no researcher until someone is added."""
    return Study.objects.exclude(members__is_researcher=True)


def administration(request: Request) -> HttpResponse:
    _require_administrator(request)
    action = request.POST.get("action")
    translation_form = TranslationServerForm(request.POST if action == "translation" else None)
    if translation_form.is_valid():
        with refusals_on(translation_form):
            messages.success(request, translation_form.save())
            return redirect("administration")
    form, link = ColleagueForm(None if translation_form.is_bound else posted(request)), ""
    if form.is_valid():
        with refusals_on(form):
            user = accounts.create_user(**form.cleaned_data, may_create_studies=True)
            link = accounts.new_link(purpose=AccountLink.Purpose.PASSWORD, user=user)
            form = ColleagueForm()
    context = {
        "form": form,
        "link": link,
        "translation_form": translation_form,
        "people": User.objects.filter(is_demo=False).order_by("username"),
        "other_studies": _unled_studies().order_by("name"),
        "queues": [installation.queue_of(lane) for lane in Lane],
        "failures": installation.failures_for(request.user),
        "redis_answers": installation.redis_answers(),
        "disks": installation.disks(),
        "database_bytes": installation.database_bytes(),
    }
    return render(request, "administration.html", context)


@require_POST
def allow_creating(request: Request, pk: int) -> HttpResponse:
    _require_administrator(request)
    user = get_object_or_404(User, pk=pk)
    allowed = "allow" in request.POST
    accounts.allow_creating_studies(user=user, allowed=allowed)
    permission = "may now" if allowed else "may no longer"
    messages.success(request, f"{user.username} {permission} create studies.")
    return redirect("administration")


@require_POST
def join_study(request: Request, slug: str) -> HttpResponse:
    _require_administrator(request)
    add_member(
        study=get_object_or_404(_unled_studies(), slug=slug),
        user=request.user,
        roles=[Role.RESEARCHER],
    )
    return redirect("study", slug)
