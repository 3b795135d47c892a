"""Someone who masks slurs reads none, wherever a study's page would show one."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import click, sign_in_by_link, tweet_on

pytestmark = pytest.mark.long

TEXT = "😀 those camel jockeys and wetbacks again"
REASONS = [
    {"text": "jockeys", "weight": 1.0, "cue": None, "places": [[14, 21]]},
    {"text": "Hostile with “wetbacks”", "weight": 0.9, "cue": "hostile", "places": [[26, 34]]},
    {"text": "again", "weight": 0.8, "cue": None, "places": [[35, 40]]},
]


@pytest.fixture(scope="module")
def site(new_site, chromium):
    site = new_site()
    site.study("masked", [("1", TEXT)])
    with site.serving():
        yield site


@pytest.fixture
def page(site, visit, request):
    roles = ["--role", "annotator", "--role", "researcher"]
    page = sign_in_by_link(visit, site.run("add_member", "masked", request.node.name[:30], *roles))
    page.goto(f"{site.url}/studies/masked/tweets/")
    page.get_by_text("Mask slurs, or set").click()
    page.get_by_label("Mask slurs until").check()
    click(page, "Begin")
    return page


def test_the_models_word_chips_are_masked(site, page, look):
    def add_suggestion(route):
        body = route.fetch().json()
        body["assignments"][0]["suggestion"] = {"probability": 0.9, "reasons": REASONS}
        route.fulfill(json=body)

    page.route("**/hand/", add_suggestion)
    page.goto(f"{site.url}/studies/masked/round/1/")
    tweet_on(page)

    chips = page.locator("#suggestion li")
    assert [chip.strip() for chip in chips.all_inner_texts()] == [
        "+",
        "+ Hostile with “”",
        "+ again",
    ]
    look(page, "desk-masked-chips")
    page.keyboard.press("r")
    assert chips.first.inner_text() == "+ jockeys"


def test_a_page_without_the_toolbar_is_masked(site, page, look):
    page.goto(f"{site.url}/studies/masked/lexicons/lists/slurs/")

    expect(page.locator(".slur").first).to_be_visible()
    assert "wetback" not in page.locator("main").inner_text()
    look(page, "masked-list")
