from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotator.labeling.items import MOST_EXAMPLES
from annotator.labeling.outcome import Label
from annotator.pages.comfort import after_notice
from annotator.pages.shared import Request, posted, refusals_on, study_page
from annotator.studies import limits, services
from annotator.studies.changes import changes
from annotator.studies.models import Member, Role
from annotator.studies.ready import READY, ready_codebook
from annotator.studies.selectors import current_codebook
from annotator.studies.subcategories import KEYS, NAME_PATTERN

SURE = [(Label.POSITIVE, "Yes"), (Label.NEGATIVE, "No")]


class Prose(forms.CharField):
    def to_python(self, value: object) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")


class CodebookForm(forms.Form):
    based_on = forms.IntegerField(widget=forms.HiddenInput)
    question = forms.CharField(max_length=300, help_text="One question, answered yes or no.")
    guidance = Prose(
        required=False,
        max_length=limits.MAX_GUIDANCE_LENGTH,
        widget=forms.Textarea({"rows": 18}),
        help_text="Markdown works: ### headings, - lists, **bold**.",
    )


class ExampleForm(forms.Form):
    text = Prose(
        label="Tweet",
        max_length=limits.MAX_EXAMPLE_TEXT_LENGTH,
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
    )
    label = forms.ChoiceField(
        label="Answer",
        initial=Label.POSITIVE,
        choices=SURE,
    )
    why = Prose(
        required=False, max_length=limits.MAX_EXAMPLE_LENGTH, widget=forms.Textarea({"rows": 2})
    )


ExampleForms = forms.formset_factory(
    ExampleForm,
    extra=2,
    can_delete=True,
    can_delete_extra=False,
    max_num=MOST_EXAMPLES,
    validate_max=True,
)


class Lines(Prose):
    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return list(filter(None, map(str.strip, super().clean(value).splitlines())))


class SubcategoryForm(forms.Form):
    name = forms.RegexField(
        NAME_PATTERN, required=False, max_length=limits.MAX_TITLE_LENGTH, widget=forms.HiddenInput
    )
    title = forms.CharField(max_length=limits.MAX_TITLE_LENGTH)
    key = forms.ChoiceField(
        required=False, choices=[("", "Any"), *((it, it.upper()) for it in KEYS)]
    )
    about = Prose(
        required=False,
        max_length=limits.MAX_ABOUT_LENGTH,
        label="What counts",
        widget=forms.Textarea({"rows": 2}),
    )
    examples = Lines(
        required=False,
        max_length=limits.MAX_EXAMPLE_LENGTH,
        label="Examples, one a line",
        widget=forms.Textarea({"rows": 2}),
    )


SubcategoryForms = forms.formset_factory(
    SubcategoryForm, extra=2, can_delete=True, can_delete_extra=False, max_num=len(KEYS)
)

ROWS: dict[str, Any] = {"examples": ExampleForms, "subcategories": SubcategoryForms}


@study_page()
@after_notice
def codebook(request: Request, member: Member, version: int | None = None) -> HttpResponse:
    study = member.study
    shown = get_object_or_404(study.codebooks, version=version or study.codebook_version)
    versions = study.codebooks.select_related("author").order_by("-version")
    earlier = versions.filter(version__lt=shown.version).first()
    context = {
        "codebook": shown,
        "versions": versions,
        "changes": earlier and changes(earlier, shown),
    }
    return render(request, "study/codebook.html", context)


@study_page(Role.EXPERT, Role.RESEARCHER)
@after_notice
def edit_codebook(request: Request, member: Member) -> HttpResponse:
    current = current_codebook(member.study)
    ready = request.GET.get("ready")
    start = ready_codebook(ready) if ready in READY else vars(current)
    form = CodebookForm(posted(request), initial=start | {"based_on": current.version})
    lists: dict[str, Any] = {
        name: Forms(posted(request), prefix=name, initial=None if form.is_bound else start[name])
        for name, Forms in ROWS.items()
    }
    if form.is_valid() and all(it.is_valid() for it in lists.values()):
        with refusals_on(form):
            kept: Any = {name: _kept(rows) for name, rows in lists.items()}
            saved = services.edit_codebook(
                study=member.study, author=member.user, **kept, **form.cleaned_data
            )
            messages.success(request, f"Version {saved.version} is in force.")
            return redirect("codebook", member.study.slug)
        form.data = {**request.POST.dict(), "based_on": current.version}
    return render(request, "study/edit_codebook.html", {"form": form, "ready": READY, **lists})


def _kept(rows: Any) -> list[dict[str, Any]]:
    filled = [row.cleaned_data for row in rows if row not in rows.deleted_forms]
    return [{name: row[name] for name in rows.form.base_fields} for row in filled if row]
