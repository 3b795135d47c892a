"""The training set: experts write it, and annotators go through it."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from annotator.labeling import training
from annotator.labeling.items import (
    add_item,
    change_item,
    get_checks_with_notes,
    retire_item,
    scored_items,
)
from annotator.labeling.models import Item
from annotator.pages.baseline import BaselineForm
from annotator.pages.codebook import SURE, ExampleForm, Prose
from annotator.pages.comfort import after_notice
from annotator.pages.percentages import Percentage
from annotator.pages.shared import Request, posted, refusals_on, study_page, valid
from annotator.pages.study_settings import save_study_form
from annotator.studies.limits import MAX_CHECK_SHARE, MAX_EXAMPLE_LENGTH
from annotator.studies.models import Member, Role
from annotator.studies.selectors import current_codebook


class AnswerForm(forms.Form):
    item = forms.IntegerField()
    label = forms.ChoiceField(choices=SURE)


class ItemForm(ExampleForm):
    why = Prose(
        label="Explanation", max_length=MAX_EXAMPLE_LENGTH, widget=forms.Textarea({"rows": 2})
    )
    use = forms.ChoiceField(choices=Item.Use.choices, initial=Item.Use.TRAINING)


class ItemEditForm(BaselineForm, ItemForm):
    text = use = None  # type: ignore[assignment]


class RulesForm(BaselineForm):
    pass_mark = Percentage("Pass mark", "Newcomers must reach it before they label. 0 asks no one.")
    check_share = Percentage(
        "Checks in the queue",
        "Unmarked, and each comes once to each person.",
        highest=MAX_CHECK_SHARE,
    )


@study_page(Role.ANNOTATOR, Role.REVIEWER)
@after_notice
def take_training(request: Request, member: Member) -> HttpResponse:
    here = reverse("training", args=[member.study.slug])
    if "again" in request.POST:
        training.start_again(member)
        return redirect(here)
    if request.method == "POST":
        given = valid(AnswerForm(request.POST))
        item = get_object_or_404(member.study.items, use=Item.Use.TRAINING, pk=given["item"])
        training.answer_item(member=member, item=item, label=given["label"])
        return redirect(f"{here}?answered={item.pk}")

    attempt, answered = training.current_attempt(member), request.GET.get("answered")
    feedback = next((it for it in attempt.answers if str(it.item_id) == answered), None)
    context = {
        "attempt": attempt,
        "feedback": feedback,
        "item": feedback.item if feedback else next(iter(attempt.left), None),
        "position": len(attempt.answers) + (not feedback),
        "must_train": training.must_train(member),
        "codebook": current_codebook(member.study),
    }
    return render(request, "training/take.html", context)


@study_page(Role.EXPERT, Role.RESEARCHER)
@after_notice
def items(request: Request, member: Member) -> HttpResponse:
    study, action = member.study, request.POST.get("action")
    form = ItemForm(request.POST if action == "add" else None)
    rules = RulesForm(request.POST if action == "rules" else None, initial=vars(study))
    if form.is_valid():
        with refusals_on(form):
            item = add_item(study=study, **form.cleaned_data)
            answer = dict(SURE)[form.cleaned_data["label"]]
            messages.success(request, f"Added a {item.use} item. Answer: {answer}.")
            return redirect("items", study.slug)
    if rules.is_valid():
        with refusals_on(rules):
            save_study_form(study, rules)
            messages.success(request, rules.describe_edits())
            return redirect("items", study.slug)

    context = {
        "form": form,
        "rules": rules,
        "training": [(item, []) for item in scored_items(study).filter(use=Item.Use.TRAINING)],
        "checks": get_checks_with_notes(study),
    }
    return render(request, "training/items.html", context)


@study_page(Role.EXPERT, Role.RESEARCHER)
@after_notice
def edit_item(request: Request, member: Member, pk: int) -> HttpResponse:
    item = get_object_or_404(member.study.items, pk=pk, is_retired=False)
    if "retire" in request.POST:
        retire_item(item)
        messages.success(request, f"The {item.use} item is no longer used.")
        return redirect("items", member.study.slug)
    form = ItemEditForm(posted(request), initial=vars(item))
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            item = get_object_or_404(member.study.items.select_for_update(), pk=pk)
            change_item(item=item, **form.merge_edits(vars(item)))
            messages.success(request, form.describe_edits())
            return redirect("items", member.study.slug)
    return render(request, "training/edit.html", {"form": form, "item": item})
