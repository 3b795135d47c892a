"""The corpus: search and filters, and each tweet's history."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotator.core.errors import Refused
from annotator.core.validation import storable
from annotator.corpus.mapping.languages import language_name
from annotator.corpus.models import Step
from annotator.corpus.selectors import imported_votes, ready_imports, tweets_of
from annotator.labeling.models import Case
from annotator.labeling.outcome import Status
from annotator.pages.comfort import after_notice
from annotator.pages.shared import Request, chart, study_page
from annotator.reports import browsing
from annotator.reports.charts.timeline import draw_timeline
from annotator.reports.history import history
from annotator.screening import services
from annotator.screening.funnel import languages_of
from annotator.studies.models import Member, Role, Study

ON_A_PAGE = 50
MOST_COUNTED = 10_000  # Counting every match of a common word would take longer than the search.
ANY = [("", "Any")]


class FilterForm(forms.Form):
    q = forms.CharField(
        required=False,
        max_length=browsing.MAX_SEARCH_LENGTH,
        label="Search",
        widget=forms.SearchInput({"placeholder": "Words, “a phrase”, a prefix*, or a tweet’s id"}),
    )
    status = forms.ChoiceField(required=False, choices=ANY + Status.choices)
    label = forms.ChoiceField(required=False, choices=[*ANY, ("1", "Yes"), ("0", "No")])
    language = forms.CharField(required=False, max_length=10, widget=forms.Select)
    origin = forms.IntegerField(required=False, label="Import", widget=forms.Select)
    set_aside = forms.ChoiceField(
        required=False,
        label="Funnel",
        choices=[*ANY, (browsing.IN_STUDY, "Came through"), *Step.choices],
    )

    def offer(self, study: Study) -> None:
        languages = [(code, language_name(code)) for code, _ in languages_of(study)]
        origins = [(origin.pk, origin.name[:60]) for origin in ready_imports(study).order_by("pk")]
        self.fields["language"].widget.choices = ANY + languages
        self.fields["origin"].widget.choices = [*ANY, *origins]

    def filters(self) -> browsing.Filters:
        if not self.is_valid():
            raise Refused(f"The {next(iter(self.errors))} in this address is not valid.")
        return browsing.Filters(**self.cleaned_data)


@study_page(Role.EXPERT, Role.RESEARCHER)
@after_notice
def tweets(request: Request, member: Member) -> HttpResponse:
    study, form = member.study, FilterForm(request.GET)
    filters = form.filters()
    found = browsing.matching_keys(study, filters)
    keys = list(found[: MOST_COUNTED + 1])
    page = Paginator(keys[:MOST_COUNTED], ON_A_PAGE).get_page(request.GET.get("page"))
    form.offer(study)
    context = {
        "form": form,
        "page": page,
        "has_more": len(keys) > MOST_COUNTED,
        "is_filtered": filters != browsing.Filters(),
        "listings": browsing.show_listings(member=member, keys=list(page)),
        "is_indexing": filters.q and ready_imports(study).exclude(indexed_to=None).exists(),
    }
    return render(request, "study/tweets.html", context)


@study_page(Role.EXPERT, Role.RESEARCHER)
def timeline(request: Request, member: Member) -> HttpResponse:
    filters = FilterForm(request.GET).filters()
    return chart(draw_timeline(browsing.matching_tweets(member.study, filters)))


@study_page(Role.EXPERT, Role.RESEARCHER)
@after_notice
def tweet(request: Request, member: Member, pk: int) -> HttpResponse:
    study = member.study
    shown = get_object_or_404(tweets_of(study), pk=pk)
    cases = list(Case.objects.filter(pk=pk))
    copies = shown.copies.filter(origin__is_ready=True).order_by("pk")
    context = {
        "listing": browsing.show_listings(member=member, keys=[pk])[0],
        "tweet": shown,
        "columns": [(storable(name), storable(str(cell))) for name, cell in shown.columns.items()],
        "history": [event for case in cases for event in history(case)],
        "imported_votes": imported_votes(ready_imports(study)).filter(tweet=shown).order_by("pk"),
        "copies": Paginator(copies, ON_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "study/tweet.html", context)


@require_POST
@study_page(Role.RESEARCHER)
def put_back(request: Request, member: Member, pk: int) -> HttpResponse:
    services.put_back(get_object_or_404(tweets_of(member.study), pk=pk))
    messages.success(request, "It is back among the tweets to be labelled.")
    return redirect("tweet", member.study.slug, pk)
