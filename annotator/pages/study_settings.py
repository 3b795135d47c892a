from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotator.pages.baseline import BaselineForm
from annotator.pages.percentages import Percentage
from annotator.pages.shared import Request, posted, refusals_on, study_page
from annotator.studies.models import TERM_JUDGES, Member, Order, Review, Role, Study
from annotator.studies.selectors import current_codebook, locked_study
from annotator.studies.services import configure_study


class SettingsForm(BaselineForm):
    name = forms.CharField(max_length=120)
    order = forms.ChoiceField(
        label="Order of round 1", choices=Order.choices, widget=forms.RadioSelect
    )
    hunted = forms.ChoiceField(label="Sub-category to hunt for", required=False)
    overlap = Percentage("Overlap", "Tweets that get a blind second vote, from which kappa comes.")
    audit = Percentage("Audit sample", "Tweets drawn at random, whatever the model prefers.")
    review = forms.ChoiceField(
        label="What round 2 reads", choices=Review.choices, widget=forms.RadioSelect
    )
    review_negatives = Percentage(
        "Negatives in round 2", "Mixed in, so that the queue does not give the answer away.", 0.9
    )
    term_judges = forms.TypedChoiceField(
        label="Judges for each name", choices=TERM_JUDGES, coerce=int, widget=forms.RadioSelect
    )


@transaction.atomic
def save_study_form(study: Study, form: BaselineForm) -> None:
    """Apply the edits in `form` to the current settings of `study`."""
    configure_study(study=study, **form.merge_edits(vars(locked_study(study.pk))))


@study_page(Role.RESEARCHER)
def study_settings(request: Request, member: Member) -> HttpResponse:
    form = SettingsForm(posted(request), initial=forms.model_to_dict(member.study))
    if offered := current_codebook(member.study).subcategories:
        form.fields["hunted"].choices = [(it["name"], it["title"]) for it in offered]  # type: ignore[attr-defined]
    else:
        del form.fields["hunted"]
        form.fields["order"].choices = [it for it in Order.choices if it[0] != Order.RARE]  # type: ignore[attr-defined]
    if form.is_valid():
        with refusals_on(form):
            save_study_form(member.study, form)
            messages.success(request, form.describe_edits())
            return redirect("settings", member.study.slug)
    return render(request, "study/settings.html", {"form": form})
