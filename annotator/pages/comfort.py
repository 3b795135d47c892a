"""The content notice, and each person's own settings for well-being."""

from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from annotator.accounts.models import Comfort
from annotator.accounts.selectors import comfort_of
from annotator.lexicons.lists import entries_of
from annotator.lexicons.models import Kind
from annotator.lexicons.slur_patterns import build_unspaced_pattern, build_word_pattern
from annotator.pages.baseline import BaselineForm
from annotator.pages.shared import Request, View, posted, refusals_on
from annotator.studies.models import Member


class ComfortForm(BaselineForm, forms.ModelForm):
    class Meta:
        model = Comfort
        fields = ["masks_slurs", "daily_tweets", "daily_positives", "break_minutes", "uses_keys"]
        labels = {
            "masks_slurs": "Mask slurs until I reveal them",
            "daily_tweets": "Most tweets in a day",
            "daily_positives": "Most yeses in a day",
            "break_minutes": "Minutes between breaks",
            "uses_keys": "Use single keys as shortcuts",
        }


def comfort(request: Request) -> HttpResponse:
    form = ComfortForm(posted(request), instance=comfort_of(request.user))
    if form.is_valid():
        with refusals_on(form):
            _save_preferences(request, form)
            next_url = request.GET.get("next", "")
            is_local = next_url.startswith("/") and url_has_allowed_host_and_scheme(next_url, None)
            if form.edits or not is_local:
                messages.success(request, form.describe_edits())
            return redirect(next_url if is_local else "comfort")
    return render(request, "comfort.html", {"form": form, "back": request.get_full_path()})


@transaction.atomic
def _save_preferences(request: Request, form: ComfortForm) -> None:
    preferences, _ = Comfort.objects.select_for_update().get_or_create(user=request.user)
    values = form.merge_edits(vars(preferences))
    if "accept_notice" in request.GET:
        values["has_accepted_notice"] = True
    Comfort.objects.filter(user=request.user).update(**values)


def after_notice(view: View) -> View:
    """Show the content notice in place of `view`, which shows tweets, until it is accepted."""

    @wraps(view)
    def checked(request: Request, member: Member, **arguments: Any) -> HttpResponseBase:
        settings = comfort_of(request.user)
        if not settings.has_accepted_notice and request.method == "GET":
            return render(request, "study/notice.html", {"form": ComfortForm(instance=settings)})
        return view(request, member, **arguments)

    return checked


def for_scripts(member: Member) -> dict[str, Any]:
    settings = comfort_of(member.user)
    slurs = entries_of(member.study, Kind.SLURS) if settings.masks_slurs else []
    return {
        "slurs": build_word_pattern(slurs),
        "unspacedSlurs": build_unspaced_pattern(slurs),
        "breakMinutes": settings.break_minutes,
        "usesKeys": settings.uses_keys,
    }
