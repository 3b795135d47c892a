"""Editing, importing, exporting and copying a study's lists."""

from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from annotator.core.errors import NotFound
from annotator.core.files import download
from annotator.lexicons import lists
from annotator.lexicons.entries import parse_entries, read_entries
from annotator.lexicons.models import Kind
from annotator.pages.comfort import after_notice
from annotator.pages.confirmations import format_list
from annotator.pages.shared import Request, refusals_on, study_page
from annotator.studies.models import Member, Role, Study
from annotator.studies.selectors import current_members, member_of, require_role

EDITORS = (Role.EXPERT, Role.RESEARCHER)
ABOUT = {
    "slurs": "These are masked for anyone who asks. No cue reads them.",
    "group": "Filled by the judges. A name matches its plural, its hashtag and its possessive.",
    "individual": "People who stand for a group. Filled by the judges.",
    "conventional": "Capitals that are no sign of emotion, such as RT and CNN. It takes no *.",
    "emphatic": "Capitals that have been looked at, and left to count as emotional accent.",
    "profane": "It starts as Shutterstock’s LDNOOBW list (CC BY 4.0), plus everyday swearing.",
    "kill": "The paper’s cue for violent intent.",
    "empathy": "It starts as the paper’s seven.",
    "news": "It starts as this project’s own list, which is not the paper’s.",
    "hostile": "A prominent name in a tweet with one of these is a cue. It starts as the paper’s.",
}


class EditForm(forms.Form):
    entries = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 16, "dir": "auto", "spellcheck": "false"}),
        help_text=(
            "One on each line. A single closing * means any ending; other symbols, as in f*** "
            "and k!ll, match as typed. “# ” starts a comment, which is not stored."
        ),
    )
    reason = forms.CharField(max_length=lists.MAX_REASON_LENGTH, label="Why are you changing it?")
    based_on = forms.IntegerField(min_value=1, max_value=10**9, widget=forms.HiddenInput)

    def save(self, member: Member, kind: str) -> lists.ListChange:
        # As typed, blank lines and all, so that a fault's line number is right.
        self.cleaned_data["entries"] = parse_entries(
            kind, (self["entries"].data or "").splitlines()
        )
        return lists.edit_list(
            study=member.study, kind=kind, author=member.user, **self.cleaned_data
        )


class ImportForm(forms.Form):
    file = forms.FileField(
        widget=forms.FileInput({"accept": ".txt,.csv,.tsv"}),
        help_text="An entry on each line, or a table with a column headed “term”. They are added.",
    )

    def save(self, member: Member, kind: str) -> lists.ListChange:
        file = self.cleaned_data["file"]
        add, reason = read_entries(kind, file, file.name), f"Imported from {file.name}"
        return lists.change_list(
            study=member.study, kind=kind, author=member.user, reason=reason, add=add
        )


class CopyForm(forms.Form):
    to = forms.SlugField(label="Add its entries to", widget=forms.Select)

    def save(self, member: Member, kind: str) -> lists.ListChange:
        there = member_of(user=member.user, slug=self.cleaned_data["to"])
        require_role(there, *EDITORS)
        add, reason = lists.entries_of(member.study, kind), f"Copied from {member.study.name}"
        return lists.change_list(
            study=there.study, kind=kind, author=member.user, reason=reason, add=add
        )


class Draft(NamedTuple):
    """An unsaved edit, which `word_list.js` sends with the import and copy forms."""

    lines: list[str]
    reason: str
    based_on: int


FORMS: dict[str, Any] = {"edit": EditForm, "import": ImportForm, "copy": CopyForm}


@study_page(*EDITORS)
def word_lists(request: Request, member: Member) -> HttpResponse:
    rows = [
        (Kind(kind), ABOUT[kind], version, len(lists.entries_of(member.study, kind)))
        for kind, version in lists.current_versions(member.study).items()
    ]
    return render(request, "lexicons/lists.html", {"rows": rows})


@study_page(*EDITORS)
@after_notice
def word_list(request: Request, member: Member, kind: str) -> HttpResponse:
    study = member.study
    if kind not in Kind.values:
        raise NotFound(f"There is no list named {kind!r}.")
    shown = {name: form() for name, form in FORMS.items()}
    action = request.POST.get("action", "")
    draft = None if action == "edit" else _read_draft(request, study, kind)
    if action in FORMS:
        form = shown[action] = FORMS[action](request.POST, request.FILES)
        if form.is_valid():
            with refusals_on(form):
                _report_change(request, form.save(member, kind))
                if not draft:
                    return redirect("word-list", study.slug, kind)

    version = lists.current_versions(study)[kind]
    entries = lines = lists.entries_of(study, kind, version)
    if draft:
        lines = lists.rebase_draft(
            study=study, kind=kind, lines=draft.lines, based_on=draft.based_on, version=version
        )
    reason = draft.reason if draft else ""
    shown["edit"].initial = {"entries": "\n".join(lines), "reason": reason, "based_on": version}
    elsewhere = current_members().filter(user=request.user).exclude(study=study)
    others = [
        (m.study.slug, m.study.name) for m in elsewhere.select_related("study") if m.sees_votes
    ]
    shown["copy"].fields["to"].widget.choices = others
    history = study.list_versions.filter(kind=kind).select_related("author").order_by("-number")
    context = {
        "kind": Kind(kind),
        "about": ABOUT[kind],
        "version": version,
        "size": len(entries),
        "forms": shown,
        "has_draft": bool(draft) or action == "edit",
        "can_copy": bool(others) or action == "copy",
        "page": Paginator(history, 20).get_page(request.GET.get("page")),
    }
    return render(request, "lexicons/list.html", context)


def _read_draft(request: Request, study: Study, kind: str) -> Draft | None:
    """Return the unsaved edit in `request`, or None if the editor has changed nothing."""
    form = EditForm(request.POST)
    if form["based_on"].errors:
        return None
    lines = request.POST.get("entries", "").strip().splitlines()
    draft = Draft(lines, request.POST.get("reason", ""), form.cleaned_data["based_on"])
    is_changed = draft.reason or lines != lists.entries_of(study, kind, draft.based_on)
    return draft if is_changed else None


def _report_change(request: Request, change: lists.ListChange) -> None:
    """Add messages that name the entries that were added, removed and overruled."""
    if version := change.version:
        summaries = [
            f"{len(entries):,} {verb}" + (f" ({format_list(entries)})" if entries else "")
            for verb, entries in [("added", version.added), ("removed", version.removed)]
        ]
        saved = f"Saved as version {version.number} in {version.study.name}"
        messages.success(request, f"{saved}: {', '.join(summaries)}.")
    elif not change.overruled:
        messages.success(request, "That changed nothing.")
    if change.overruled:
        names = format_list([f"{entry} ({label})" for entry, label in change.overruled.items()])
        messages.warning(
            request,
            f"Not added, because an expert has ruled otherwise: {names}. "
            "An expert can correct the ruling under Disputed names.",
        )


@study_page(*EDITORS)
def export_list(request: Request, member: Member, kind: str, version: int) -> HttpResponseBase:
    get_object_or_404(member.study.list_versions, kind=kind, number=version)
    lines = (f"{entry}\n" for entry in ["term", *lists.entries_of(member.study, kind, version)])
    return download(f"{member.study.slug}-{kind}-{version}.txt", lambda out: out.writelines(lines))
