import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PASSWORD, click, label_all, tweet_on
from tests.support.samples import truth, tweets, write_csv

MARKUP = '<img src=x onerror="alert(1)"> <b>bold</b>'


@pytest.mark.long
def test_from_the_first_account_to_the_export_through_all_four_roles(new_site, visit, look):
    with new_site().serving() as site:
        researcher = create_administrator(visit, look, site)
        create_study(researcher, look)
        upload(researcher, look, site)
        annotator, reviewer, expert = (
            invite(researcher, visit, look, role) for role in ("Annotator", "Reviewer", "Expert")
        )
        edit_codebook(expert, look)

        look(annotator, "own-work")
        click(annotator, "Label tweets")
        expect(annotator.get_by_role("heading", name="Does it blame a group?")).to_be_visible()
        assert len(label_all(annotator, lambda t: "positive" if t == MARKUP else truth(t))) == 21
        look(annotator, "desk-finished")
        reviewer.reload()
        click(reviewer, "Review tweets")
        assert len(review(reviewer)) == 6
        rule(expert, look)

        click(researcher, "Overview")
        expect(researcher.get_by_text("21 of 21 tweets")).to_be_visible()
        rows = download(researcher, look)

    assert sorted(row["label"] for row in rows) == [0] * 17 + [1] * 4
    (ruled,) = (row for row in rows if row["status"] == "ruled")
    assert (ruled["id"], ruled["text"], ruled["label"]) == ("7", MARKUP, 0)
    assert [(vote["annotator"], vote["label"], vote["note"]) for vote in ruled["votes"]] == [
        ("annotator", "positive", ""),
        ("reviewer", "negative", "1 <i>note</i>"),
    ]


def create_administrator(visit, look, site):
    look(visit(site.url), "sign-in")
    page = visit(site.printed_link("account:"))
    look(page, "first-account")
    page.get_by_label("Username").fill("researcher")
    page.get_by_label("Password").fill(PASSWORD)
    click(page, "Create account")
    look(page, "home-empty")
    spent = visit(site.printed_link("account:"))
    expect(spent.get_by_text("has been used")).to_be_visible()
    look(spent, "error")
    for name in ("Administration", "researcher"):
        click(page, name)
        look(page, name.lower())
    click(page, "Second Round")
    return page


def create_study(page, look):
    click(page, "New study")
    page.get_by_label("Name").fill("Flood <study>")
    look(page, "new-study")
    click(page, "Create study")
    look(page, "dashboard-empty")
    click(page, "Settings")
    expect(page.get_by_label("Overlap")).to_have_value("10")
    page.get_by_label("Overlap").fill("0")
    click(page, "Save settings")
    look(page, "settings")


def upload(page, look, site):
    click(page, "Import")
    rows = [*tweets(20), ("7", MARKUP), ("8", MARKUP), ("9", "")]
    page.get_by_label("File").set_input_files(write_csv(site.folder / "tweets.csv", rows))
    click(page, "Preview")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("23 rows: 21 imported, 1 duplicate, 1 rejected")).to_be_visible()
    look(page, "import")
    click(page, "1 rejected")
    expect(page.get_by_role("row", name="tweets.csv 24 The text is empty.")).to_be_visible()
    look(page, "rejections")


def invite(researcher, visit, look, role):
    click(researcher, "Team")
    researcher.get_by_label("Who is it for?").fill(role)
    researcher.get_by_label("Annotator:").uncheck()
    researcher.get_by_label(f"{role}:").check()
    click(researcher, "Create invitation link")
    look(researcher, "team")
    page = visit(researcher.get_by_label("Send them this link").input_value())
    researcher.reload()
    expect(researcher.get_by_role("button", name="Withdraw")).to_have_count(1)
    look(page, "invitation")
    page.get_by_label("Password").fill(PASSWORD)
    click(page, "Create account and join")
    return page


def edit_codebook(page, look):
    click(page, "Codebook")
    click(page, "Edit")
    page.get_by_label("Question").fill("Does it blame a group?")
    look(page, "codebook-edit")
    click(page, "Save codebook")
    expect(page.get_by_text("Version 2 is in force")).to_be_visible()
    look(page, "codebook")


def review(desk):
    def judge(text):
        if text == MARKUP:
            desk.keyboard.press("n")
            desk.keyboard.type("1 <i>note</i>\n")
            assert tweet_on(desk) == MARKUP
        return truth(text)

    return label_all(desk, judge)


def rule(page, look):
    click(page, "Disputes")
    expect(page.get_by_text(MARKUP)).to_be_visible()
    expect(page.get_by_text("1 <i>note</i>")).to_be_visible()
    page.get_by_label("Reason").fill("It blames someone.")
    page.goto(page.url)
    click(page, "Rule yes")
    expect(page.get_by_text("No open disputes")).to_be_visible()
    click(page, "Ruled 1")
    page.get_by_text("Correct this ruling").click()
    page.get_by_label("Reason").fill("It names no group.")
    click(page, "Rule no")
    expect(page.get_by_text("It names no group.")).to_be_visible()
    look(page, "ruled")


def download(page, look):
    click(page, "Export")
    look(page, "export")
    with page.expect_download() as download:
        click(page, "Download")
    assert download.value.suggested_filename == "flood-study.jsonl"
    return [json.loads(line) for line in download.value.path().read_bytes().splitlines()]
