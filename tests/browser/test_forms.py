"""Forms that are submitted twice, after the session has expired, or beside another edited form."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PASSWORD, begin, click
from tests.support.samples import NAMED_TWEETS

pytestmark = pytest.mark.long

# Unlike a real double click, this leaves time for the first request to reach the server.
SUBMIT_TWICE = """(button) => {
  const submit = () => HTMLFormElement.prototype.submit.call(button.form);
  submit();
  setTimeout(submit, 30);
}"""


@pytest.fixture(scope="module")
def site(new_site):
    site = new_site()
    site.study("flood", NAMED_TWEETS)
    with site.serving():
        yield site


@pytest.fixture(scope="module")
def session_state(site, chromium):
    """Return the cookies of a member who has accepted the content notice."""
    roles = [f"--role={role}" for role in ("annotator", "expert", "researcher")]
    with chromium.new_context() as context:
        page = context.new_page()
        page.goto(site.run("add_member", "flood", "lead", *roles))
        page.get_by_label("Password").fill(PASSWORD)
        click(page, "Save and sign in")
        page.goto(f"{site.url}/studies/flood/codebook/")
        begin(page)
        return context.storage_state()


@pytest.fixture
def open_page(site, visit, session_state):
    """Return a function that opens a path of the study, signed in."""
    return lambda path: visit(f"{site.url}/studies/flood/{path}", storage_state=session_state)


@pytest.fixture(scope="module")
def administrator(site, chromium):
    with chromium.new_context() as context:
        page = context.new_page()
        page.goto(site.printed_link("account:"))
        page.get_by_label("Username").fill("admin")
        page.get_by_label("Password").fill(PASSWORD)
        click(page, "Create account")
        yield page


def count_studies(page, site, name):
    page.goto(site.url)
    return page.get_by_role("link", name=name, exact=True).count()


def test_invitation_submitted_twice_signs_in(open_page, visit):
    team = open_page("team/")
    team.get_by_label("Who is it for?").fill("newcomer")
    click(team, "Create invitation link")
    page = visit(team.locator("#secret").input_value())
    page.get_by_label("Password").fill(PASSWORD)

    page.get_by_role("button", name="Create account and join").evaluate(SUBMIT_TWICE)

    expect(page.get_by_role("heading", name="Your work")).to_be_visible()


def test_a_polling_page_keeps_typed_text_when_the_session_ends(site, open_page):
    page = open_page("imports/")

    def mark_as_busy(route):
        response = route.fetch(max_redirects=0)
        body = response.text().replace('id="live"', 'id="live" data-busy')
        route.fulfill(response=response, body=body)

    page.route("**/settings/erase/", mark_as_busy)
    page.goto(f"{site.url}/studies/flood/settings/erase/")
    page.get_by_label("Ids, or links").fill("11")

    page.context.clear_cookies(name="secondround_session")

    expect(page.get_by_text("your session has ended")).to_be_visible()
    expect(page.get_by_label("Ids, or links")).to_have_value("11")


def test_double_click_on_a_password_link_signs_in(site, visit):
    page = visit(site.run("add_member", "flood", "clicker", "--role=annotator"))
    page.get_by_label("Password").fill(PASSWORD)

    page.get_by_role("button", name="Save and sign in").dblclick(delay=60)

    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def test_back_and_resubmit_creates_one_study(site, administrator):
    administrator.goto(f"{site.url}/new-study/")
    administrator.get_by_label("Name", exact=True).fill("Storm")
    click(administrator, "Create study")

    administrator.go_back()
    administrator.get_by_label("Name", exact=True).fill("Storm")
    click(administrator, "Create study")

    assert count_studies(administrator, site, "Storm") == 1


def test_second_click_does_not_press_a_button_of_the_next_page(site, administrator):
    site.run("add_member", "flood", "toggled", "--role=annotator")
    administrator.goto(f"{site.url}/administration/")
    button = administrator.get_by_role("row", name="toggled").get_by_role("button")
    button.click()
    expect(button).to_have_text("Forbid")
    administrator.wait_for_load_state()

    button.hover()
    administrator.mouse.down(click_count=2)
    administrator.mouse.up(click_count=2)

    administrator.wait_for_timeout(500)
    expect(button).to_have_text("Forbid")


def test_export_form_is_usable_after_a_download(open_page):
    page, filenames = open_page("export/"), []
    page.get_by_label("Add unlabelled tweets").check()

    for label in ("JSONL: for", "CSV: for", "JSONL: for"):
        page.get_by_label(label).check()
        with page.expect_download() as download:
            page.get_by_role("button", name="Download").click()
        filenames.append(download.value.suggested_filename)

    assert [name.rpartition(".")[2] for name in filenames] == ["jsonl", "csv", "jsonl"]


def test_name_judgments_survive_an_expired_session(site, open_page, look):
    page = open_page("lexicons/")
    page.get_by_role("radio", name="Group").first.check()
    page.context.clear_cookies(name="secondround_session")

    page.get_by_role("button", name="Save and go on").click()
    expect(page.get_by_text("Your form is not saved yet")).to_be_visible()
    look(page, "form-sign-in")
    page.get_by_label("Username").fill("lead")
    page.get_by_label("Password").fill(PASSWORD)
    click(page, "Sign in")
    look(page, "form-resubmit")
    click(page, "Submit it now")

    page.goto(f"{site.url}/studies/flood/lexicons/?earlier")
    expect(page.get_by_role("radio", name="Group", checked=True)).to_have_count(1)


def test_enter_on_a_team_checkbox_saves_every_row(site, open_page, look):
    for username in ("first", "second"):
        site.run("add_member", "flood", username, "--role=annotator")
    page = open_page("team/")
    for username in ("first", "second"):
        page.get_by_label(username, exact=True).get_by_label("Reviewer").check()

    page.keyboard.press("Enter")

    expect(page.get_by_text("first is now annotator, reviewer.")).to_be_visible()
    expect(page.get_by_text("second is now annotator, reviewer.")).to_be_visible()
    look(page, "team-saved")


def test_unsaved_edits_survive_saving_another_form(open_page, look):
    page = open_page("items/")
    page.get_by_label("Tweet").fill("Soup for everyone")
    page.get_by_label("Checks in the queue").fill("5")

    click(page, "Save")

    expect(page.get_by_label("Tweet")).to_have_value("Soup for everyone")
    expect(page.get_by_text("These changes are not saved yet.")).to_have_count(1)
    look(page, "items-draft")


def test_rejected_form_is_scrolled_into_view(site, administrator):
    administrator.set_viewport_size({"width": 375, "height": 620})
    administrator.goto(f"{site.url}/administration/")
    administrator.get_by_label("Address").fill("translate.invalid")

    click(administrator, "Save server")

    expect(administrator.get_by_text("Enter an address that starts with")).to_be_in_viewport()


def test_a_form_runs_again_after_back(open_page):
    team, links = open_page("team/"), set()

    for _ in range(2):
        team.get_by_label("Who is it for?").fill("student")
        click(team, "Create invitation link")
        links.add(team.locator("#secret").input_value())
        team.go_back()

    assert len(links) == 2


def test_a_restored_draft_asks_for_its_key_again(site, administrator):
    administrator.goto(f"{site.url}/administration/")
    administrator.get_by_label("API key").fill("a key")
    administrator.get_by_label("Username").fill("colleague")

    click(administrator, "Add account")

    expect(administrator.get_by_text("Fill in “API key, if it needs one")).to_be_visible()
