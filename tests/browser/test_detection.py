import pytest
from playwright.sync_api import expect

from tests.browser.steps import begin, click, sign_in_by_link, tweet_on
from tests.support.files import delimited
from tests.support.samples import labelled, tweets, write_csv

pytestmark = pytest.mark.tools


def test_from_new_tweets_to_the_queue_and_on_to_erasing_them(new_site, visit, look):
    site = new_site()
    site.run("create_study", "flood", "--audit", 0)
    (site.folder / "labels.csv").write_bytes(delimited(labelled(60)))
    site.run("import_tweets", "flood", "labels.csv", "--label-column", "label")
    new = list(tweets(10, seed=1))
    with site.serving():
        roles = ("--role", "researcher", "--role", "annotator")
        page = sign_in_by_link(visit, site.run("add_member", "flood", "lead", *roles))
        page.goto(f"{site.url}/studies/flood/detect/")
        page.get_by_label("Files").set_input_files(write_csv(site.folder / "new.csv", new))
        look(page, "detect")
        page.get_by_label("Level").fill("0.5")
        with page.expect_navigation():
            page.get_by_label("Level").press("Enter")
        begin(page)
        expect(page.get_by_text("2 of 10 flagged, from a probability of 50.0%")).to_be_visible(
            timeout=90_000
        )
        look(page, "scores")
        page.get_by_label("How many of the likeliest").press("Enter")
        expect(page.get_by_text("Queued 2 of 2 flagged tweets.")).to_be_visible()
        look(page, "queued")
        click(page, "detector 1")
        look(page, "model-card")
        click(page, "Import")
        expect(page.get_by_text("2 imported", exact=True)).to_be_visible()
        click(page, "Round 1")
        assert tweet_on(page).startswith("blame")

        click(page, "Settings")
        click(page, "Erase tweets")
        page.get_by_label("Ids, or links").fill(new[0][0])
        click(page, "Preview")
        click(page, "Erase for good")
        expect(page.get_by_text("1 tweet erased")).to_be_visible()
        look(page, "erase")
        click(page, "Settings")
        click(page, "Delete the study")
        page.get_by_label("Type the study’s name").fill("flood")
        click(page, "Delete the study")
        expect(page.get_by_text("flood is deleted")).to_be_visible()
