"""The lexicon forms: implicit submission, confirmations and unsaved edits."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import begin, click, sign_in_by_link
from tests.support.processes import eventually
from tests.support.samples import NAMED_TWEETS

pytestmark = pytest.mark.long

STUDY_PATH = "studies/flood"


@pytest.fixture(scope="module")
def site(new_site):
    site = new_site()
    site.study("flood", NAMED_TWEETS)
    with site.serving():
        yield site


@pytest.fixture(scope="module")
def api(site):
    return site.member("flood", "script", "expert")


@pytest.fixture
def open_page(site, visit, request):
    """Returns a function that opens a study's page as a new expert and annotator."""

    def open_as_new_member(path):
        username = request.node.name[-30:]
        roles = ("--role", "expert", "--role", "annotator")
        page = sign_in_by_link(visit, site.run("add_member", "flood", username, *roles))
        page.goto(f"{site.url}/{STUDY_PATH}/{path}")
        begin(page)
        return page

    return open_as_new_member


def get_entries(api, kind):
    return api.http.get(f"{STUDY_PATH}/lists/{kind}/").json()["entries"]


def test_unsaved_edit_survives_an_import(open_page, api, look):
    page = open_page("lexicons/lists/kill/")
    page.get_by_label("Entries").fill("kill\nk!ll")
    page.get_by_label("Why are you changing it?").fill("Spellings.")
    file = {"name": "more.txt", "mimeType": "text/plain", "buffer": b"# Ours\nslay\n"}
    page.get_by_label("File").set_input_files(file)

    click(page, "Import entries")

    expect(page.get_by_label("Entries")).to_have_value("kill\nk!ll\nslay")
    look(page, "list-draft")
    page.set_viewport_size({"width": 375, "height": 700})
    look(page, "list-draft-phone")
    page.get_by_label("Why are you changing it?").press("Enter")
    expect(page.get_by_text("1 added (k!ll)")).to_be_visible()
    assert get_entries(api, "kill") == ["k!ll", "kill", "slay"]


def test_masks_match_literal_and_hyphenated_entries(site, open_page, api):
    api.post(f"{STUDY_PATH}/lists/slurs/", add=["f***", "b!tch", "sh!t*"], reason="Spellings.")
    page = open_page("lexicons/disputes/")
    page.goto(f"{site.url}/account/well-being/")
    page.get_by_label("Mask slurs").check()
    click(page, "Save")
    page.goto(f"{site.url}/{STUDY_PATH}/lexicons/uppercase/")
    eventually(lambda: page.reload() and page.get_by_role("radiogroup").count())

    matches = page.evaluate(
        """async (text) => {
          const { src } = document.querySelector("script[src*=screen]");
          const { slursIn } = await import(new URL("slurs.js", src));
          return slursIn(text).map((match) => match[0]);
        }""",
        "plan f for flood, F***! b tch #B!tches sh!tty half-breed",
    )

    assert matches == ["F***", "B!tches", "sh!tty", "half-breed"]


def test_enter_on_a_radio_saves_the_marks_that_are_shown(open_page, api, look):
    page = open_page("lexicons/uppercase/")
    eventually(lambda: page.reload() and page.get_by_role("radiogroup").count())
    radio = page.get_by_role("radiogroup", name="PAFD").get_by_label("Emphatic")
    radio.check()

    radio.press("Enter")

    expect(page.get_by_text("Marked emphatic: PAFD.")).to_be_visible()
    look(page, "uppercase-confirmation")
    assert get_entries(api, "emphatic") == ["PAFD"]


def test_enter_in_a_reason_stores_no_ruling(site, open_page, api, look):
    judge = site.member("flood", "judge", "annotator")
    terms = eventually(lambda: judge.post(f"{STUDY_PATH}/terms/next/")["terms"])
    judgments = [{"term": term["id"], "label": "individual"} for term in terms]
    judge.post(f"{STUDY_PATH}/terms/judgments/", judgments=judgments)
    page = open_page("lexicons/")
    radio = page.get_by_role("radiogroup", name="Veshti").get_by_label("Group")
    radio.check()
    radio.press("Enter")
    expect(page.get_by_text("Saved: 1 group (Veshti).")).to_be_visible()
    click(page, "Disputed names")

    page.get_by_label("Reason").fill("A place.")
    page.get_by_label("Reason").press("Enter")
    click(page, "Neither")

    expect(page.get_by_text("Ruled “Veshti” neither.")).to_be_visible()
    look(page, "term-ruling")
    (term,) = api.http.get(f"{STUDY_PATH}/terms/?status=ruled").json()["results"]
    assert [ruling["label"] for ruling in term["rulings"]] == ["neither"]
