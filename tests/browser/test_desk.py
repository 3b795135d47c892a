import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PASSWORD, click, press, saved, sign_in_by_link, tweet_on
from tests.support.needs import shared
from tests.support.processes import eventually
from tests.support.samples import tweets

numbers = itertools.count()
AWKWARD = {
    "1290000000000000001": "الفيضان قادم\nThe flood is coming",
    "1290000000000000002": "\u202eoverride <a href='https://example.org'>link</a> https://t.co/x",
    "1290000000000000003": "W" * 3000,
    "1290000000000000004": "bread &amp; soup 🙂\n" * 200,
}
DOUBLE_PRESS = """() => {
  const press = () => document.body.dispatchEvent(
    new KeyboardEvent("keydown", { key: "3", code: "Digit3", bubbles: true }));
  press();
  press();
}"""
ON_AN_ARABIC_KEYBOARD = """() => document.body.dispatchEvent(
  new KeyboardEvent("keydown", { key: "ئ", code: "KeyZ", bubbles: true }))"""
MARK_HALF_A_SLUR = """() => {
  const mark = Object.assign(document.createElement("mark"), { textContent: "the WET" });
  document.getElementById("tweet").replaceChildren(mark, "BACKS again, wetback");
}"""
MASK_TAGS = """(text) => (document.getElementById("tweet").textContent = text)"""
LINE_STARTS = """() => {
  const tweet = document.getElementById("tweet"), range = new Range();
  range.selectNodeContents(tweet);
  const lines = [...range.getClientRects()].filter((line) => line.width);
  const edge = tweet.getBoundingClientRect().left;
  return lines.map(({ left }) => (left - edge < 2 ? "left" : "right"));
}"""


@pytest.fixture(scope="module")
def site(new_site, chromium):
    with new_site().serving("--demo") as site:
        yield site


def open_desk(site, visit, slug):
    page = sign_in_by_link(visit, site.run("add_member", slug, slug, "--role", "annotator"))
    page.goto(f"{site.url}/studies/{slug}/round/1/")
    return page


@pytest.fixture
def slug(site):
    slug = f"desk-{next(numbers)}"
    site.study(slug, tweets(10), "--overlap", "0")
    return slug


def has_suggestion(desk):
    return tweet_on(desk) and desk.is_visible("#suggestion")


def votes(site, slug):
    return {row["text"]: [vote["label"] for vote in row["votes"]] for row in site.export(slug)}


def test_undo_corrects_a_vote_and_takes_back_a_skip(site, visit, look, slug):
    desk = open_desk(site, visit, slug)
    seen = press(desk, "1s")
    waiting = tweet_on(desk)

    desk.evaluate(ON_AN_ARABIC_KEYBOARD)
    press(desk, "z")
    assert tweet_on(desk) == seen[0]
    expect(desk.get_by_role("button", name="Yes", pressed=True)).to_be_visible()
    look(desk, "desk-undo")
    assert press(desk, "2z3") == [seen[0], waiting, seen[1]]

    assert tweet_on(desk) == waiting
    saved(desk)
    assert votes(site, slug) == {seen[0]: ["negative"], seen[1]: ["unsure"]}

    click(desk, "Your votes")
    look(desk, "own-votes")
    click(desk, "Change to yes")
    assert votes(site, slug) == {seen[0]: ["negative"], seen[1]: ["positive"]}


@pytest.mark.long
def test_a_held_key_a_double_press_or_a_double_click_votes_once(site, visit, slug):
    desk = open_desk(site, visit, slug)
    first = tweet_on(desk)
    for _ in range(3):
        desk.keyboard.down("2")
        second = tweet_on(desk)
    desk.keyboard.up("2")

    desk.evaluate(DOUBLE_PRESS)
    third = tweet_on(desk)
    desk.get_by_role("button", name="Yes").dblclick(delay=200)
    press(desk, ["Space"])

    saved(desk)
    assert votes(site, slug) == {first: ["negative"], second: ["unsure"], third: ["positive"]}


@pytest.mark.long
def test_votes_outlast_a_dropped_network_a_fault_and_a_reload(site, visit, look, slug):
    desk = open_desk(site, visit, slug)
    tweet_on(desk)

    desk.context.set_offline(True)
    seen = press(desk, "12z1")
    expect(desk.get_by_role("alert")).to_contain_text("3 answers are not saved yet")
    look(desk, "desk-offline")
    desk.route("**/vote/", lambda route: route.fulfill(status=500, body="<h1>Fault</h1>"))
    desk.context.set_offline(False)
    desk.reload()
    expect(desk.get_by_role("alert")).to_contain_text("The server has a fault. 3 answers")
    assert tweet_on(desk) == seen[2]
    assert site.attempt("export_study", slug, "none.jsonl").returncode == 1
    desk.unroute("**/vote/")

    saved(desk)
    assert votes(site, slug) == {seen[0]: ["positive"], seen[1]: ["positive"]}


@pytest.mark.long
def test_a_vote_thrown_away_in_another_tab_is_not_called_saved(site, visit, slug):
    desk = open_desk(site, visit, slug)
    refusal = {"status": 403, "json": {"detail": "You have lost the role."}}
    desk.context.route("**/vote/", lambda route: route.fulfill(**refusal))
    (first,) = press(desk, "1")
    tab = desk.context.new_page()
    tab.on("dialog", lambda question: question.accept())
    tab.goto(site.url)

    click(tab, "Throw them away")

    expect(desk.locator("#trouble")).to_contain_text("An answer was not saved")
    expect(desk.locator("#saved")).to_be_empty()
    eventually(lambda: press(desk, "s") == [first])


@pytest.mark.long
def test_an_empty_desk_offers_to_sign_in_again(site, visit):
    site.study("lapsed", tweets(1), "--overlap", "0")
    desk = open_desk(site, visit, "lapsed")
    press(desk, "2")
    saved(desk)
    assert tweet_on(desk) == ""

    desk.context.clear_cookies(name="secondround_session")
    click(desk, "Check again")
    click(desk, "Sign in again as lapsed")

    expect(desk.get_by_label("Password")).to_be_visible()


@pytest.mark.long
def test_slurs_are_masked_among_the_names(site, visit):
    site.study("names", [(str(n), f"the WETBACKS {it}") for n, (_, it) in enumerate(tweets(5))])
    page = open_desk(site, visit, "names")
    page.get_by_text("Mask slurs, or set").click()
    page.get_by_label("Mask slurs until").check()
    tweet_on(page)

    click(page, "Lexicons")
    expect(page.locator(".term .slur").first).to_be_visible()
    page.keyboard.press("r")
    assert "wetback" not in page.locator("main").inner_text().lower()
    page.keyboard.press("v")
    assert "WETBACKS" in page.locator("main").inner_text()


@pytest.mark.long
def test_unsent_votes_wait_for_their_owner_to_sign_in_again(site, visit, slug):
    desk = open_desk(site, visit, slug)
    address = desk.url
    tweet_on(desk)

    desk.context.clear_cookies(name="secondround_session")
    (first,) = press(desk, "1")
    expect(desk.get_by_role("alert")).to_contain_text("You are signed out. 1 answer")
    other = desk.context.new_page()
    other.goto(site.run("add_member", slug, f"other-{slug}", "--role", "annotator"))
    other.get_by_label("Password").fill(PASSWORD)
    click(other, "Save and sign in")
    other.goto(address)
    (theirs,) = press(other, "2")
    expect(other.locator("#saved")).to_contain_text("Saved: No")
    (second,) = press(desk, "1")
    expect(desk.get_by_role("alert")).to_contain_text("2 answers")
    assert votes(site, slug) == {theirs: ["negative"]}

    click(desk, f"Sign in again as {slug}")
    desk.get_by_label("Username").fill(slug)
    desk.get_by_label("Password").fill(PASSWORD)
    click(desk, "Sign in")
    saved(desk)
    voters = {row["text"]: row["votes"][0]["annotator"] for row in site.export(slug)}
    assert voters == {first: slug, second: slug, theirs: f"other-{slug}"}


@pytest.mark.long
def test_two_tabs_keep_step_and_show_what_has_changed_in_the_codebook(site, visit, look, slug):
    site.run("add_member", slug, slug, "--role", "expert")
    desk = open_desk(site, visit, slug)
    first, tab = tweet_on(desk), desk.context.new_page()
    tab.goto(desk.url)
    assert press(tab, "1") == [first]
    expect(desk.locator("#tweet")).not_to_have_text(first)
    click(tab, "Codebook")
    click(tab, "Edit")
    tab.get_by_label("Question").fill("Does this tweet express any prejudice?")
    click(tab, "Save codebook")

    (second,) = press(desk, "2")
    expect(desk.locator("dialog del")).to_contain_text("intergroup")
    look(desk, "desk-changes")
    desk.keyboard.press("h")
    expect(desk.locator("dialog del")).to_be_hidden()
    desk.keyboard.press("h")
    desk.keyboard.press("1")
    desk.keyboard.press("Enter")

    expect(desk.get_by_role("heading", name="express any prejudice?")).to_be_visible()
    saved(desk)
    assert votes(site, slug) == {first: ["positive"], second: ["negative"]}


@pytest.mark.long
def test_awkward_tweets_stay_text_and_leave_the_buttons_in_place(site, visit, look):
    site.study("awkward", AWKWARD.items(), "--overlap", "0", "--order", "random")
    desk = open_desk(site, visit, "awkward")
    tweet_on(desk)
    desk.set_viewport_size({"width": 375, "height": 740})
    places, seen = [], []

    while text := tweet_on(desk):
        seen.append(text)
        places.append(desk.get_by_role("button", name="Yes").bounding_box())
        assert desk.locator("#tweet *").count() == 0
        if "الفيضان" in text:
            look(desk, "desk-arabic")
            assert desk.evaluate(LINE_STARTS) == ["right", "left"]
        desk.keyboard.press("2")

    assert sorted(seen) == sorted(text.replace("&amp;", "&") for text in AWKWARD.values())
    assert all(place == places[0] and place["y"] + place["height"] < 740 for place in places)
    assert {row["id"]: row["text"] for row in site.export("awkward")} == AWKWARD


@pytest.mark.long
def test_the_notice_masks_the_veil_a_reminder_and_a_limit(site, visit, look):
    rows = [(str(n), f"😀 the WETBACKS {text}") for n, (_, text) in enumerate(tweets(5))]
    site.study("gentle", rows, "--overlap", "0")
    desk = open_desk(site, visit, "gentle")
    assert "WETBACKS" not in desk.content()
    desk.get_by_text("Mask slurs, or set").click()
    desk.get_by_label("Mask slurs until").check()
    desk.get_by_label("Most yeses").fill("2")
    look(desk, "notice")
    tweet_on(desk)

    assert "WETBACKS" not in desk.locator("main").inner_text()
    look(desk, "desk-masked")
    desk.evaluate(MASK_TAGS, "#Pakistan,#nowetbacksever,#NoPakisHere,@a_paki2,#paki_x,#home")
    assert desk.locator("#tweet").inner_text() == "#Pakistan,,,,,#home"
    desk.evaluate(MARK_HALF_A_SLUR)
    assert desk.locator("#tweet").inner_text() == "the  again, "
    desk.keyboard.press("r")
    assert "WETBACKS" in desk.locator("#tweet").inner_text()
    desk.keyboard.press("h")
    expect(desk.locator("#tweet")).to_be_hidden()
    desk.keyboard.press("1")
    look(desk, "desk-veil")
    desk.keyboard.press("h")
    press(desk, "?")
    look(desk, "desk-help")
    desk.keyboard.press("Escape")
    desk.evaluate("sessionStorage.sitting = JSON.stringify({began: Date.now() - 31 * 60000})")
    press(desk, "1")
    expect(desk.get_by_text("at it for 30 minutes")).to_be_visible()
    assert "WETBACKS" not in desk.locator("main").inner_text()
    press(desk, "lm")
    expect(desk.get_by_role("button", name="Lighter mix", pressed=True)).to_be_visible()
    eventually(lambda: press(desk, "1") and desk.get_by_text("enough for today").is_visible())

    saved(desk)
    assert list(votes(site, "gentle").values()) == [["positive"]] * 2


@pytest.mark.long
def test_the_boston_file_is_labelled_with_suggestions(site, visit, look):
    site.run("create_study", "boston")
    site.run("import_tweets", "boston", shared("data/crisis/boston_t6.csv"))
    desk = open_desk(site, visit, "boston")

    def shows_a_reason():
        text = tweet_on(desk)
        if desk.locator("#suggestion li", has_text="boston").count():
            return desk.locator("#tweet mark", has_text="boston").first.text_content()
        return desk.keyboard.press("1" if "boston" in text.lower() else "2")

    assert "boston" in eventually(shows_a_reason).lower()
    look(desk, "desk-boston")
    assert all(row["id"].isdigit() for row in site.export("boston"))


@pytest.mark.parametrize(
    ("name", "options"),
    [("demo", {}), ("phone", {"viewport": {"width": 375, "height": 740}, "color_scheme": "dark"})],
)
@pytest.mark.long
def test_every_role_of_the_demo_has_something_to_do(site, visit, look, name, options):
    page = visit(site.printed_link("annotator"), **options)
    expect(page.get_by_text("model-labelled")).to_be_visible()
    eventually(lambda: has_suggestion(page) or page.keyboard.press("s"))
    look(page, f"{name}-desk")

    click(page, "reviewer")
    assert tweet_on(page)
    click(page, "expert")
    expect(page.get_by_role("button", name="Rule yes").first).to_be_visible()
    look(page, f"{name}-disputes")
    click(page, "researcher")
    expect(page.get_by_text("demo-annotator and demo-annotator-2")).to_be_visible()
    expect(page.get_by_text("Words that most suggest yes")).to_be_visible()
    look(page, f"{name}-dashboard")
    for tab in ("Codebook", "Import", "Team", "Settings", "Export", "Second Round"):
        click(page, tab)
        look(page, f"{name}-{tab.lower()}")
