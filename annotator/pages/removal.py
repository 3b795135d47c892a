"""Erasing tweets, and deleting a study."""

from itertools import chain

from django import forms
from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from annotator.jobs.models import Lane
from annotator.jobs.selectors import lane_is_served
from annotator.pages.comfort import after_notice
from annotator.pages.shared import Request, posted, refusals_as_messages, refusals_on, study_page
from annotator.removal import services
from annotator.removal.finding import MAX_LISTED_TWEETS
from annotator.removal.id_files import ids_in_file
from annotator.removal.ids import split_typed_ids
from annotator.studies.models import Member, Role


class ErasureForm(forms.Form):
    typed = forms.CharField(
        required=False,
        label="Ids, or links to tweets",
        widget=forms.Textarea({"rows": 4}),
        help_text="Separated by lines, spaces or commas.",
    )
    file = forms.FileField(
        required=False, label="Or a file", help_text="One id on each line, or an id column."
    )
    keep_copies = forms.BooleanField(
        required=False, label="Keep their retweets and copies, which hold the same text"
    )


class PreviewQuery(forms.Form):
    preview = forms.IntegerField()


class DeletionForm(forms.Form):
    typed_name = forms.CharField(
        label="Type the study’s name", widget=forms.TextInput({"autocomplete": "off"})
    )


@study_page(Role.RESEARCHER)
def erase(request: Request, member: Member) -> HttpResponseBase:
    """Show the form and past erasures or, with `?preview=`, what a submitted form would erase."""
    if "preview" in request.GET:
        return _confirm_erasure(request, member)
    study, initial = member.study, {"typed": request.GET.get("id", "")}
    form = ErasureForm(posted(request), request.FILES or None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            typed, file, keep_copies = form.cleaned_data.values()
            ids = chain(split_typed_ids(study, typed), ids_in_file(file, file.name) if file else ())
            draft = services.create_erasure_draft(study=study, ids=ids, keep_copies=keep_copies)
            return redirect(reverse("erase", args=[study.slug], query={"preview": draft.pk}))
    erasures = list(
        study.erasures.select_related("job", "author").defer("ids").order_by("-pk")[:20]
    )
    context = {
        "form": form,
        "erasures": erasures,
        "is_busy": any(not erasure.job.is_finished for erasure in erasures),
        "has_worker": lane_is_served(Lane.BULK),
    }
    return render(request, "study/erase.html", context)


@after_notice
def _confirm_erasure(request: Request, member: Member) -> HttpResponse:
    study, query = member.study, PreviewQuery(request.GET)
    draft_pk = query.cleaned_data["preview"] if query.is_valid() else 0
    if not (draft := study.erasure_drafts.filter(pk=draft_pk).first()):
        messages.info(request, "That preview was confirmed already, or has expired.")
        return redirect("erase", study.slug)
    if request.method == "POST":
        with refusals_as_messages(request):
            checksum = request.POST.get("checksum", "")
            services.confirm_erasure_draft(draft=draft, author=request.user, checksum=checksum)
            return redirect("erase", study.slug)
        return redirect(request.get_full_path())
    context = {
        "selection": services.preview_erasure_draft(draft),
        "keeps_copies": draft.keeps_copies,
        "listed_count": MAX_LISTED_TWEETS,
    }
    return render(request, "study/erase_preview.html", context)


@study_page(Role.RESEARCHER)
def delete_study(request: Request, member: Member) -> HttpResponse:
    form = DeletionForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            services.start_deleting(study=member.study, **form.cleaned_data)
            messages.success(request, f"{member.study.name} is deleted.")
            return redirect("home")
    return render(request, "study/delete.html", {"form": form})
