import pytest
from django.template.loader import render_to_string

from annotator.accounts.models import Comfort
from annotator.accounts.services import create_user
from annotator.lexicons.judging import claim_screen, judge_terms
from annotator.lexicons.services import propose_term
from annotator.lexicons.uppercase import mark_words
from annotator.reports.next_steps import checklist, next_step
from annotator.studies.models import Role, Study
from annotator.studies.selectors import current_codebook
from annotator.studies.services import configure_study
from modeling.stats.prevalence import Stratum, prevalence
from tests.support.team import Person

NO_EXAMPLES = {
    f"{rows}-{count}_FORMS": 0
    for rows in ("examples", "subcategories")
    for count in ("TOTAL", "INITIAL")
}


@pytest.mark.parametrize(
    ("size", "overlap", "review", "labels"),
    [(1, 0, "none", True), (2, 0.1, "positives", True), (3, 0.1, "positives", False)],
)
def test_a_new_study_suits_its_team(client, size, overlap, review, labels):
    client.force_login(create_user(username="founder", may_create_studies=True))

    for _ in range(2):
        client.post("/new-study/", {"name": "洪水", "team_size": size})

    study = Study.objects.get(slug="study-2")
    assert (study.name, study.overlap, study.review) == ("洪水", overlap, review)
    assert study.members.get(is_researcher=True).is_annotator == labels


def test_the_last_researcher_cannot_leave(researcher):
    page = researcher.submit("team/", action="roles", **{f"roles-{researcher.member.pk}": "expert"})

    assert "A study needs a researcher" in page.text


def test_a_codebook_shows_markup_as_text(expert):
    guidance = "**Bold** <script>x</script> [a](javascript:x) ![b](https://example.org/b.png)"

    page = expert.submit(
        "codebook/edit/", based_on=1, question="Q", guidance=guidance, **NO_EXAMPLES
    )

    shown = guidance.replace("**Bold**", "<strong>Bold</strong>")
    assert shown.replace("<script>x</script>", "&lt;script&gt;x&lt;/script&gt;") in page.text


def test_an_edit_does_not_silently_replace_someone_elses(study, expert, researcher):
    expert.submit("codebook/edit/", based_on=1, question="First?", **NO_EXAMPLES)

    page = researcher.submit("codebook/edit/", based_on=1, question="Second?", **NO_EXAMPLES)

    study.refresh_from_db()
    assert current_codebook(study).question == "First?"
    assert "while you were editing" in page.text
    assert 'value="Second?"' in page.text
    assert 'name="based_on" value="2"' in page.text


def test_examples_are_added_and_deleted(study, expert):
    rows = {"examples-0-DELETE": "on", "examples-1-text": "New", "examples-1-label": "negative"}
    counts = NO_EXAMPLES | {
        "examples-TOTAL_FORMS": 3,
        "examples-INITIAL_FORMS": 1,
        "examples-2-label": "positive",
    }

    expert.submit("codebook/edit/", based_on=1, question="Q", **rows, **counts)

    assert study.codebooks.get(version=2).examples == [
        {"text": "New", "label": "negative", "why": ""}
    ]


def test_a_founder_who_labels_invites_a_partner_who_can_review_them(study, researcher):
    founder = Person(study, "founder", "annotator", "reviewer", "researcher")

    assert founder.page("team/").context["form"]["roles"].value() == ["annotator", "reviewer"]
    assert researcher.page("team/").context["form"]["roles"].value() == ["annotator"]


@pytest.mark.parametrize("path", ["lexicons/", "lexicons/uppercase/", "lexicons/disputes/"])
def test_the_content_notice_comes_before_the_tweets_that_show_a_word(expert, path):
    Comfort.objects.filter(user=expert.user).delete()

    assert "Before you begin" in expert.page(path).text


def test_an_expert_is_sent_to_disputed_names(annotator, colleague, expert):
    term = propose_term(member=annotator.member, text="hill folk")
    for judge, label in ((annotator, "group"), (colleague, "neither")):
        claim_screen(judge.member)
        judge_terms(member=judge.member, labels={term.pk: label})

    assert next_step(expert.member).href == "/studies/flood/lexicons/disputes/"


def test_the_starter_list_does_not_tick_off_the_capitals(study, expert):
    def done():
        return [step.title for step in checklist(study) if step.is_done]

    assert done() == ["Import tweets"]
    mark_words(member=expert.member, marks={"MBTA": "conventional"}, shown_as="")
    assert done() == ["Import tweets", "Mark words in capitals"]


def test_someone_who_works_alone_is_not_asked_to_train_newcomers(study):
    Person(study, "alone", *Role)
    configure_study(study=study, review="none", overlap=0)
    assert "Write a training set" not in [step.title for step in checklist(study)]

    Person(study, "newcomer", "annotator")
    assert "Write a training set" in [step.title for step in checklist(study)]


def test_a_sample_with_no_yes_gives_a_bound_on_prevalence():
    figure = prevalence([Stratum(9000, 9000, 9000, [(1, 0)] * 27)])

    shown = render_to_string("reports/prevalence.html", {"figure": figure})

    assert "Up to 12.8%" in shown  # 1 - 0.025 ** (1 / 27)
    assert "0.0%" not in shown
