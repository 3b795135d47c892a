from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotator.corpus.models import Screening
from annotator.corpus.selectors import screening_of
from annotator.jobs.models import Lane
from annotator.jobs.selectors import lane_is_served
from annotator.labeling.selectors import has_model_picks
from annotator.pages.baseline import BaselineForm
from annotator.pages.shared import Request, refusals_as_messages, study_page, valid
from annotator.screening import services
from annotator.screening.funnel import change_funnel
from annotator.screening.funnel import funnel as count_funnel
from annotator.screening.models import TranslationServer
from annotator.screening.negativity import losses
from annotator.studies.models import Member, Role, Study
from annotator.studies.selectors import locked_study


class FoldingForm(BaselineForm):
    folding = forms.ChoiceField(choices=Screening.Folding.choices, widget=forms.RadioSelect)


class LanguagesForm(BaselineForm):
    # The template renders the checkboxes, and `change_funnel` validates them.
    keep = forms.Field(required=False, label="Language filter", widget=forms.MultipleHiddenInput)


class NegativityForm(BaselineForm):
    negativity = forms.ChoiceField(choices=Screening.Negativity.choices, widget=forms.RadioSelect)
    dictionary = forms.FileField(
        required=False, label="LIWC dictionary", widget=forms.FileInput({"accept": ".dic"})
    )


class TranslationForm(forms.Form):
    into = forms.RegexField(
        services.LANGUAGE_PATTERN, label="Translate into", help_text="A code, such as en."
    )


@study_page(Role.RESEARCHER)
def funnel(request: Request, member: Member) -> HttpResponse:
    study = member.study
    if request.method == "POST":
        with refusals_as_messages(request):
            messages.success(request, _save_step(request, study))
        return redirect("funnel", study.slug)

    screening = screening_of(study)
    context = {
        "screening": screening,
        "funnel": count_funnel(study),
        "losses": losses(screening),
        "has_model_picks": has_model_picks(study),
        "has_worker": lane_is_served(Lane.BULK),
        "server": TranslationServer.objects.first(),
        "folding_form": FoldingForm(initial={"folding": screening.folding}),
        "languages_form": LanguagesForm(initial={"keep": screening.languages}),
        "negativity_form": NegativityForm(initial={"negativity": screening.negativity}),
        "translation_form": TranslationForm(initial={"into": screening.translate_into}),
    }
    return render(request, "study/funnel.html", context)


@transaction.atomic
def _save_step(request: Request, study: Study) -> str:
    """Save the submitted step of the funnel, and return a confirmation of what was stored."""
    screening = screening_of(locked_study(study.pk))
    form: BaselineForm
    match request.POST.get("step"):
        case "folding":
            valid(form := FoldingForm(request.POST))
            change_funnel(study=study, **form.merge_edits({"folding": screening.folding}))
        case "languages":
            valid(form := LanguagesForm(request.POST))
            languages = form.merge_edits({"keep": screening.languages})["keep"]
            change_funnel(study=study, languages=languages)
        case "translation":
            language = valid(TranslationForm(request.POST))["into"]
            services.start_translating(study=study, into=language)
            return f"Translating into {language}."
        case _:
            dictionary = valid(form := NegativityForm(request.POST, request.FILES))["dictionary"]
            values = form.merge_edits({"negativity": screening.negativity})
            change_funnel(study=study, dictionary=dictionary, **values)
            if dictionary:
                stored = f"The dictionary is now {dictionary.name}."
                return f"{form.describe_edits() if form.edits else 'Saved.'} {stored}"
    return form.describe_edits()
