"""The answer that a page stores is the one that the person gave, and the page says what it was."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.steps import click, press, saved, sign_in_by_link, tweet_on
from tests.support.processes import eventually
from tests.support.samples import tweets

pytestmark = pytest.mark.long

PHONE = {"width": 375, "height": 620}
study_numbers = itertools.count()


@pytest.fixture(scope="module")
def site(new_site, chromium):
    with new_site().serving() as site:
        yield site


@pytest.fixture
def slug(site):
    slug = f"answers-{next(study_numbers)}"
    site.study(slug, tweets(4), "--overlap", "0", "--codebook", "toxicity", "--order", "random")
    return slug


@pytest.fixture
def open_page(site, visit, slug):
    def open_as(role, path):
        page = sign_in_by_link(
            visit, site.run("add_member", slug, f"{role}-{slug}", "--role", role)
        )
        page.goto(f"{site.url}/studies/{slug}/{path}")
        click(page, "Begin")
        return page

    return open_as


@pytest.fixture
def desk(open_page):
    return open_page("annotator", "round/1/")


@pytest.fixture
def disputes(site, slug, open_page):
    annotator = site.member(slug, "voter", "annotator")
    annotator.vote(annotator.next(), "unsure")
    return open_page("expert", "disputes/")


def get_vote(site, slug):
    """Return the study's one counted vote as its label, ticked sub-categories and note."""
    ((vote,),) = (row["votes"] for row in site.export(slug))
    ticked = sorted(name for name, answer in (vote["subcategories"] or {}).items() if answer)
    return vote["label"], ticked, vote["note"]


def get_labels(site, slug):
    return [row["label"] for row in site.export(slug)]


def test_enter_on_a_checkbox_stores_the_chosen_ruling(site, slug, disputes, look):
    disputes.keyboard.type("2No group is named.")

    disputes.get_by_label("Threat").press("Enter")

    expect(disputes.get_by_text("The ruling is saved: No.")).to_be_visible()
    assert get_labels(site, slug) == [0]


def test_enter_on_a_checkbox_stores_nothing_before_a_choice(site, slug, disputes, look):
    disputes.get_by_label("Reason").fill("No group is named.")

    disputes.get_by_label("Threat").press("Enter")

    expect(disputes.get_by_text("Choose yes or no first.")).to_be_visible()
    look(disputes, "disputes-no-choice")
    assert get_labels(site, slug) == [None]


def test_the_stated_ruling_follows_the_focused_button(disputes):
    disputes.keyboard.type("72It promises harm.")

    disputes.keyboard.press("Tab")

    expect(disputes.get_by_text("Enter rules yes.")).to_be_visible()
    disputes.keyboard.press("Enter")
    expect(disputes.get_by_text("The ruling is saved: Yes. Threat.")).to_be_visible()


def test_tabbing_over_the_buttons_keeps_the_chosen_ruling(disputes):
    disputes.keyboard.type("2No group is named.")
    for key in ["Tab"] * 3 + ["Shift+Tab"] * 3:
        disputes.keyboard.press(key)

    disputes.keyboard.press("Enter")

    expect(disputes.get_by_text("The ruling is saved: No.")).to_be_visible()


def test_enter_under_change_the_kinds_keeps_the_yes(site, slug, desk):
    press(desk, "71")
    saved(desk)
    click(desk, "Your votes")
    desk.get_by_text("Change the kinds").click()
    desk.get_by_label("Insult").check()

    desk.keyboard.press("Enter")

    expect(desk.get_by_text("Your vote is now: Yes. Threat, Insult.")).to_be_visible()
    assert get_vote(site, slug) == ("positive", ["insult", "threat"], "")


def test_change_to_yes_asks_for_the_sub_categories(site, slug, desk, look):
    press(desk, "2")
    saved(desk)
    desk.set_viewport_size(PHONE)
    click(desk, "Your votes")

    desk.get_by_text("Change to yes").click()
    desk.get_by_label("Insult").check()
    look(desk, "own-votes-change-to-yes")
    click(desk, "Save yes with these kinds")

    assert get_vote(site, slug) == ("positive", ["insult"], "")


def test_a_phone_shows_the_prompt_and_every_sub_category(desk, look):
    desk.set_viewport_size(PHONE)
    tweet_on(desk)

    desk.get_by_role("button", name="Yes").click()

    for locator in (desk.get_by_text("answer yes again"), desk.locator(".ticks")):
        expect(locator).to_be_in_viewport(ratio=1)
    look(desk, "desk-phone-prompt")


def test_a_phone_shows_the_next_tweet_after_the_prompt(desk):
    desk.set_viewport_size(PHONE)
    press(desk, "1")
    desk.get_by_label("Identity hate").check()
    desk.mouse.wheel(0, 300)

    press(desk, "1")

    expect(desk.locator("#saved")).to_contain_text("Saved: Yes (Identity hate)")
    expect(desk.locator("#sheet")).to_be_in_viewport(ratio=1)


def test_the_desk_says_that_a_surplus_vote_does_not_count(site, slug, desk, look):
    press(desk, "s")
    saved(desk)
    site.member(slug, "colleague", "annotator").drain(1, lambda _: "negative")

    press(desk, "z3")

    expect(desk.locator("#saved")).to_have_text("Not counted: Unsure")
    expect(desk.locator("#trouble")).to_contain_text("does not count")
    look(desk, "desk-surplus")


@pytest.mark.parametrize("finish", ["Enter", "go on", "reload"])
def test_a_note_added_after_undo_is_stored(site, slug, desk, finish):
    press(desk, "2zn")
    desk.keyboard.type("Sarcasm?")

    if finish == "Enter":
        desk.keyboard.press("Enter")
        expect(desk.locator("#saved")).to_contain_text("Saved: your note")
    elif finish == "go on":
        desk.locator("#resume").click()
    else:
        desk.reload()

    saved(desk)
    assert get_vote(site, slug) == ("negative", [], "Sarcasm?")


def test_a_note_after_undo_keeps_a_correction_from_another_tab(site, slug, desk):
    press(desk, "71")
    saved(desk)
    tab = desk.context.new_page()
    tab.goto(f"{site.url}/studies/{slug}/votes/")
    click(tab, "Change to no")

    press(desk, "zn")
    desk.keyboard.type("Sarcasm?\n")

    saved(desk)
    assert get_vote(site, slug) == ("negative", [], "Sarcasm?")


def test_the_desk_says_that_a_skip_drops_a_note(desk):
    press(desk, "n")
    desk.keyboard.type("Sarcasm?\n")

    press(desk, "s")

    expect(desk.locator("#saved")).to_contain_text("Skipped, without your note")


def test_the_tweet_after_a_lifted_limit_is_one_that_the_desk_holds(site, slug, desk):
    desk.get_by_role("link", name="Well-being").click()
    desk.get_by_label("Most yeses").fill("1")
    click(desk, "Save")
    press(desk, "71")
    saved(desk)
    expect(desk.get_by_text("enough for today")).to_be_visible()
    site.member(slug, "colleague", "annotator").drain(1, lambda _: "negative")

    press(desk, "z2")

    expect(desk.get_by_text("Nothing to label right now")).to_be_visible()


def test_a_sub_category_ticked_after_undo_is_stored(site, slug, desk):
    press(desk, [*"71z8", "Escape"])

    saved(desk)
    assert get_vote(site, slug) == ("positive", ["insult", "threat"], "")


def test_looking_back_without_a_change_stores_nothing(site, slug, desk):
    press(desk, [*"71z", "Escape"])

    saved(desk)
    assert [row["other_votes"] for row in site.export(slug)] == [[]]


def test_tweets_that_the_desk_never_displayed_can_be_reviewed(site, slug, desk):
    voted, displayed = press(desk, "2h")
    saved(desk)
    desk.close()
    name = f"annotator-{slug}"
    lapse = "from tests.support.team import let_leases_lapse; let_leases_lapse()"
    site.run("shell", "--command", lapse)
    site.member(slug, "colleague", "annotator").drain(1, lambda _: "positive")

    reviews = site.member(slug, name, "reviewer").drain(2, lambda _: "positive")

    unseen = {text for _, text in tweets(4)} - {voted, displayed}
    assert {review["tweet"]["text"] for review in reviews} == unseen


@pytest.mark.parametrize(
    "response",
    [
        {"status": 413, "body": "<h1>Request Entity Too Large</h1>", "content_type": "text/html"},
        {"status": 404, "json": {"message": "No route"}},
    ],
    ids=["html", "json"],
)
def test_an_answer_that_a_proxy_rejects_waits_and_blocks_no_other(site, slug, desk, look, response):
    rejected_requests = []

    def reject_unsure(route):
        if route.request.post_data_json["label"] != "unsure":
            return route.continue_()
        rejected_requests.append(route.request)
        return route.fulfill(**response)

    desk.route("**/vote/", reject_unsure)
    press(desk, "32")
    expect(desk.locator("#unsent")).to_contain_text(f"status {response['status']}")
    expect(desk.locator("#unsent")).to_contain_text("1 answer is not saved yet")
    look(desk, "desk-proxy-rejection")
    eventually(lambda: desk.wait_for_timeout(100) or len(rejected_requests) == 3)
    desk.wait_for_timeout(3000)  # Longer than the delay before a retry.
    assert (len(rejected_requests), get_labels(site, slug)) == (3, [0])

    desk.unroute("**/vote/")
    click(desk, "Try again")

    saved(desk)
    assert len(site.export(slug)) == 2
