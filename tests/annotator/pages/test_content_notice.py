import pytest
from django.core.files.base import ContentFile

from annotator.accounts.models import Comfort
from annotator.accounts.selectors import comfort_of
from annotator.corpus.services import draft_import
from annotator.labeling.items import add_item
from tests.support.forms import find_form
from tests.support.team import Person

NOTICE_TITLE = "Before you begin"


@pytest.fixture
def newcomer(study):
    person = Person(study, "newcomer", "annotator", "expert", "researcher")
    Comfort.objects.all().delete()
    return person


def test_saving_well_being_does_not_skip_the_notice(newcomer):
    find_form(newcomer.browser.get("/account/well-being/"), "Save").submit(masks_slurs="on")

    assert NOTICE_TITLE in newcomer.page("round/1/").text


def test_notice_keeps_settings_that_were_saved_after_it_opened(newcomer):
    notice_form = find_form(newcomer.page("round/1/"), "Begin")
    find_form(newcomer.browser.get("/account/well-being/"), "Save").submit(masks_slurs="on")

    response = notice_form.submit()

    assert NOTICE_TITLE not in response.text
    assert comfort_of(newcomer.user).masks_slurs


def test_notice_is_accepted_once_an_invalid_limit_is_corrected(newcomer):
    response = find_form(newcomer.page("round/1/"), "Begin").submit(daily_tweets="0")

    response = find_form(response, "Save").submit(daily_tweets="10")

    assert response.templates[0].name == "study/desk.html"


def test_saving_well_being_later_does_not_bring_the_notice_back(newcomer):
    find_form(newcomer.page("round/1/"), "Begin").submit()

    find_form(newcomer.browser.get("/account/well-being/"), "Save").submit(daily_tweets="10")

    assert NOTICE_TITLE not in newcomer.page("round/1/").text


def test_notice_precedes_each_page_with_tweet_text(study, newcomer):
    item = add_item(study=study, use="training", text="Soup", label="negative", why="No target.")
    draft = draft_import(study=study, files=[ContentFile(b"id,text\n11,A draft.\n", "day.csv")])
    paths = [
        "codebook/",
        "codebook/1/",
        "codebook/edit/",
        "items/",
        f"items/{item.pk}/",
        f"imports/{draft.pk}/preview/",
        f"tweets/{study.imports.get(is_ready=True).tweets.get().pk}/",
        "lexicons/subcategories/",
        "lexicons/lists/slurs/",
    ]

    assert [path for path in paths if NOTICE_TITLE not in newcomer.page(path).text] == []
