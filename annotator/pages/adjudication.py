"""Where experts rule, and researchers look on."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotator.core.errors import Refused
from annotator.labeling import items, rulings, selectors
from annotator.labeling.models import MAX_NOTE_LENGTH, Item, Ruling
from annotator.labeling.outcome import Label
from annotator.learning.selectors import model_state
from annotator.learning.services import request_check
from annotator.pages.codebook import Prose
from annotator.pages.comfort import after_notice
from annotator.pages.shared import Request, refusals_as_messages, study_page, ticks_in, valid
from annotator.pages.tags import describe_answer
from annotator.reports.adjudication import MAX_SEARCH_LENGTH, WHYS, narrowed, show_briefs
from annotator.reports.precedents import precedents
from annotator.studies.models import Member, Role
from annotator.studies.selectors import current_codebook

CASES_ON_A_PAGE = 10
USES = [
    ("", "Nothing else"),
    (items.CODEBOOK, "A codebook example"),
    (Item.Use.TRAINING.value, "A training item"),
    (Item.Use.CHECK.value, "A check item"),
]


class RulingForm(forms.Form):
    case = forms.IntegerField()
    corrects = forms.IntegerField(required=False)
    label = forms.ChoiceField(choices=Label.choices)
    reason = Prose(max_length=MAX_NOTE_LENGTH)
    use = forms.ChoiceField(required=False, choices=USES)


class FilterForm(forms.Form):
    q = forms.CharField(
        required=False, max_length=MAX_SEARCH_LENGTH, label="Words", widget=forms.SearchInput
    )
    why = forms.ChoiceField(
        required=False, label="Votes", choices=[("", "Any"), *((k, v[0]) for k, v in WHYS.items())]
    )
    voter = forms.IntegerField(required=False, min_value=1, max_value=2**62, widget=forms.Select)


@study_page(Role.EXPERT, Role.RESEARCHER)
@after_notice
def adjudication(request: Request, member: Member, kind: str) -> HttpResponse:
    if request.method == "POST":
        with refusals_as_messages(request):
            _rule(request)
        return redirect(request.get_full_path())

    study = member.study
    lists = {
        "disputes": selectors.disputes(study).order_by("pk"),
        "stuck": selectors.stuck_cases(study).order_by("pk"),
        "doubted": selectors.doubted_cases(study).order_by("-opinion__doubt", "pk"),
        "noted": selectors.get_noted_cases(study).order_by("-pk"),
        "ruled": study.cases.filter(rulings__is_superseded=False).order_by("-rulings"),
    }
    form = FilterForm(request.GET)
    voters = study.members.order_by("user__username").values_list("pk", "user__username")
    form.fields["voter"].widget.choices = [("", "Anyone"), *voters]
    cases = narrowed(lists[kind], **valid(form)).select_related("tweet__chances")
    page = Paginator(cases, CASES_ON_A_PAGE).get_page(request.GET.get("page"))
    alike = precedents(study, list(page))
    context = {
        "kind": kind,
        "counts": {name: listed.count() for name, listed in lists.items()},
        "page": page,
        "form": form,
        "briefs": [(it, alike[it.case.pk]) for it in show_briefs(member=member, cases=list(page))],
        "uses": USES,
        "model": model_state(study) if kind == "doubted" else None,
        "codebook": current_codebook(study),
        "max_note_length": MAX_NOTE_LENGTH,
    }
    return render(request, "study/adjudication.html", context)


@require_POST
@study_page(Role.EXPERT, Role.RESEARCHER)
def check_labels(request: Request, member: Member) -> HttpResponse:
    request_check(member.study)
    messages.success(request, "The model is checking the labels. Reload in a moment.")
    return redirect("doubted", member.study.slug)


def _rule(request: Request) -> None:
    form = RulingForm(request.POST)
    if not form.is_valid():
        raise Refused("A ruling needs an answer and a reason.")
    verdict = {name: form.cleaned_data[name] for name in ("label", "reason")}
    verdict["subcategories"] = ticks_in(request)
    if corrects := form.cleaned_data["corrects"]:
        ruling, expert = selectors.ruling_and_member(user=request.user, pk=corrects)
        ruling = rulings.correct_ruling(expert=expert, ruling=ruling, **verdict)
    else:
        case, expert = selectors.case_and_member(user=request.user, pk=form.cleaned_data["case"])
        ruling = rulings.rule(expert=expert, case=case, **verdict)
    expert.study.refresh_from_db(fields=["codebook_version"])
    codebook = current_codebook(expert.study)
    messages.success(request, f"The ruling is saved: {describe_answer(ruling, codebook)}.")
    if corrects and codebook.version > ruling.codebook_version:
        messages.success(request, f"Its example is corrected too, in codebook {codebook.version}.")
    if use := form.cleaned_data["use"]:
        _promote(request, expert, ruling, use)


@require_POST
@study_page(Role.EXPERT)
def promote(request: Request, member: Member, pk: int) -> HttpResponse:
    ruling = get_object_or_404(selectors.standing_rulings(member.study), pk=pk)
    with refusals_as_messages(request):
        _promote(request, member, ruling, request.POST.get("use", ""))
    return redirect(f"{reverse('ruled', args=[member.study.slug])}?{request.GET.urlencode()}")


def _promote(request: Request, expert: Member, ruling: Ruling, use: str) -> None:
    if not use or use not in dict(USES):
        raise Refused("Choose what the ruling should become.")
    items.promote(expert=expert, ruling=ruling, use=use)
    messages.success(request, f"It is now {dict(USES)[use].lower()}.")
