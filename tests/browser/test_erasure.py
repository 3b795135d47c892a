import pytest
from playwright.sync_api import expect

from tests.browser.steps import click, sign_in_by_link

pytestmark = pytest.mark.long

TEXT = "the zorbs are to blame for <b>all</b> of this water in the streets"
MASK_SLURS = """
from annotator.lexicons.lists import change_list
from annotator.studies.models import Study

change_list(study=Study.objects.get(), kind="slurs", author=None, reason="Test", add=["zorbs"])
"""


def test_an_erasure_is_previewed_with_slurs_masked_and_then_confirmed(new_site, visit, look):
    site = new_site()
    rows = [("1", TEXT), ("2", f"RT @a: {TEXT}"), ("3", "RT @b: the dam"), ("4", "the dam")]
    site.study("flood", rows)
    site.run("shell", "--verbosity", 0, "--command", MASK_SLURS)
    with site.serving():
        page = sign_in_by_link(
            visit, site.run("add_member", "flood", "lead", "--role", "researcher")
        )
        page.goto(f"{site.url}/studies/flood/settings/erase/")
        page.get_by_label("Ids, or links").fill("x.com/a/status/1,3,404")
        page.get_by_role("button", name="Preview").click()
        page.get_by_text("Mask slurs, or set a daily limit").click()
        page.get_by_label("Mask slurs until").check()
        click(page, "Begin")

        expect(page.get_by_role("heading", name="Erase 3 tweets?")).to_be_visible()
        expect(page.locator(".listings .slur")).to_have_count(2)
        look(page, "erase-preview")
        page.set_viewport_size({"width": 375, "height": 620})
        look(page, "erase-preview-phone")
        assert len(site.export("flood", "--all")) == 4

        click(page, "Erase for good")
        expect(page.get_by_text("2 tweets erased, with 1 copy")).to_be_visible()
        look(page, "erase-done-phone")
