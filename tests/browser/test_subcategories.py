import pytest
from playwright.sync_api import expect

from tests.browser.steps import begin, click, press, saved, sign_in_by_link, tweet_on
from tests.support.files import delimited
from tests.support.samples import kinded


@pytest.mark.long
def test_a_sub_category_dispute_from_the_votes_to_the_export(new_site, visit, look):
    site = new_site()
    site.study("abuse", [("1", "You idiot, you will be sorry")], "--overlap", "0")
    with site.serving():
        annotator, reviewer, expert = (
            sign_in_by_link(visit, site.run("add_member", "abuse", role, "--role", role))
            for role in ("annotator", "reviewer", "expert")
        )
        expert.goto(f"{site.url}/studies/abuse/codebook/edit/?ready=toxicity")
        begin(expert)
        expert.get_by_label("Title").last.fill("Mockery")
        look(expert, "codebook-kinds")
        click(expert, "Save codebook")

        click(annotator, "Label tweets")
        press(annotator, "1")
        expect(annotator.get_by_text("answer yes again")).to_be_visible()
        press(annotator, "78")
        look(annotator, "desk-kinds")
        press(annotator, "1z")
        expect(annotator.get_by_label("Threat")).to_be_checked()
        saved(annotator)
        reviewer.goto(f"{site.url}/studies/abuse/round/2/")
        press(reviewer, "81")
        assert tweet_on(reviewer) == ""

        click(expert, "Disputes")
        expect(expert.locator(".split")).to_contain_text("Threat")
        expect(expert.get_by_label("Insult")).to_be_checked()
        expert.keyboard.type("71It promises harm.")
        expert.reload()
        expect(expert.get_by_label("Threat")).to_be_checked()
        expert.keyboard.type("1")
        look(expert, "dispute-kinds")
        expert.keyboard.press("Enter")
        expect(expert.get_by_text("No open disputes")).to_be_visible()
        click(expert, "Reports")
        expect(expert.get_by_role("row", name="Threat annotator and reviewer")).to_contain_text(
            "0%"
        )
        look(expert, "agreement-kinds")
        (row,) = site.export("abuse")

    ticked = [name for name, answer in row["subcategories"].items() if answer]
    assert (row["status"], row["label"], ticked) == ("ruled", 1, ["threat", "insult"])
    assert row["subcategories"]["mockery"] == 0
    assert [vote["subcategories"]["threat"] for vote in row["votes"]] == [1, 0]


@pytest.mark.long
def test_ticks_outlast_a_look_back_and_a_new_codebook(new_site, visit):
    site = new_site()
    rows = [("1", "You idiot"), ("2", "You will be sorry"), ("3", "Good morning")]
    site.study("abuse", rows, "--overlap", "0", "--codebook", "toxicity")
    with site.serving():
        annotator, expert = (
            sign_in_by_link(visit, site.run("add_member", "abuse", role, "--role", role))
            for role in ("annotator", "expert")
        )
        click(annotator, "Label tweets")
        press(annotator, "27z")
        expect(annotator.get_by_label("Threat")).not_to_be_checked()
        annotator.locator("#resume").click()
        expect(annotator.get_by_label("Threat")).to_be_checked()

        expert.goto(f"{site.url}/studies/abuse/codebook/edit/")
        begin(expert)
        expert.get_by_label("Title").last.fill("Mockery")
        click(expert, "Save codebook")
        annotator.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(annotator.get_by_label("Mockery")).to_be_attached()
        expect(annotator.get_by_label("Threat")).to_be_checked()


@pytest.mark.long
def test_the_word_lists_fit_a_phone(new_site, visit, look, tmp_path):
    texts, labels, kinds = kinded(150)
    path = tmp_path / "kinds.csv"
    rows = zip(texts, labels, kinds["threat"], strict=True)
    path.write_bytes(delimited([("text", "label", "threat"), *rows]))
    site = new_site()
    site.run("create_study", "abuse", "--codebook", "toxicity")
    columns = "--label-column", "label", "--subcategory-columns", "threat"
    site.run("import_tweets", "abuse", str(path), *columns)
    with site.serving():
        expert = sign_in_by_link(visit, site.run("add_member", "abuse", "eve", "--role", "expert"))
        expert.set_viewport_size({"width": 375, "height": 800})
        expert.goto(f"{site.url}/studies/abuse/lexicons/subcategories/")
        begin(expert)
        expert.get_by_text("with their scores").click()
        look(expert, "kind-words")
