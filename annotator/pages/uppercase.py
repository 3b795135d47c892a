"""Marking the corpus's words in capitals, many to a screen."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from annotator.lexicons.models import Kind
from annotator.lexicons.uppercase import MARKS, fires_on, mark_words, marks_of, uppercase_of
from annotator.pages.comfort import after_notice
from annotator.pages.confirmations import format_list
from annotator.pages.lexicon_state import scan_state
from annotator.pages.shared import Request, refusals_as_messages, study_page
from annotator.reports.contexts import capitals_contexts
from annotator.studies.models import Member, Role
from modeling.names.uppercase import Uppercase

SCREEN = 40
CHOICES = [(mark.value, mark.value.title(), key) for key, mark in enumerate(MARKS, 1)]


@study_page(Role.ANNOTATOR, Role.EXPERT, Role.RESEARCHER)
@after_notice
def uppercase(request: Request, member: Member) -> HttpResponse:
    context = scan_state(member.study)
    found = uppercase_of(member.study)
    marks, show = marks_of(member.study), request.GET.get("show", "")
    proposals = {
        w.word: Kind.CONVENTIONAL.value for w in found.words if w.looks_like and w.word not in marks
    }
    if request.method == "POST":
        with refusals_as_messages(request):
            given = proposals if "accept" in request.POST else _given(request, found)
            if kept := mark_words(member=member, marks=given, shown_as=show):
                why = "Someone has just marked these otherwise, and their marks stand"
                messages.warning(request, f"{why}: {', '.join(kept)}.")
            before, after = (fires_on(found, it) for it in (marks, marks_of(member.study)))
            stored = {word: mark for word, mark in given.items() if word not in kept}
            effect = f"The cue fired on {before:,} tweet{pluralize(before)}, and now on {after:,}."
            messages.success(request, f"{_describe_marks(stored)} {effect}")
        return redirect(request.get_full_path())

    listed = [word for word in found.words if marks.get(word.word, "") == show]
    page = Paginator(listed, SCREEN).get_page(request.GET.get("page"))
    context |= {
        "rows": [
            {
                "name": f"word-{word.word}",
                "title": word.word,
                "count": word.texts,
                "notes": [f"proposed, as a likely {word.looks_like}"] * (word.word in proposals),
                "contexts": contexts[:2],
                "chosen": show or proposals.get(word.word),
            }
            for word, contexts in zip(page, capitals_contexts(list(page)), strict=True)
        ],
        "choices": CHOICES,
        "page": page,
        "show": show,
        "proposals": len(proposals),
        "fires": {
            "unlisted": fires_on(found, {}),
            "now": fires_on(found, marks),
            "proposed": fires_on(found, marks | proposals),
        },
    }
    return render(request, "lexicons/uppercase.html", context)


def _describe_marks(marks: dict[str, str]) -> str:
    """Return a sentence for each mark in `marks`, which lists its words."""
    sentences = []
    for mark in MARKS:
        if words := [word for word in marks if marks[word] == mark]:
            sentences.append(f"Marked {mark.value}: {format_list(words)}.")
    return " ".join(sentences) or "No mark was changed."


def _given(request: Request, found: Uppercase) -> dict[str, str]:
    """What the form changed, so that it undoes no one else's work on the rows that it left."""
    changed = {mark.value for mark in MARKS} - {request.GET.get("show")}
    marks = {word.word: request.POST.get(f"word-{word.word}", "") for word in found.words}
    return {word: mark for word, mark in marks.items() if mark in changed}
