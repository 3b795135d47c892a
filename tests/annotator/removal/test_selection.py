"""Which tweets an erasure deletes, and its preview."""

import json

import pytest
from django.core.management import call_command

from annotator.corpus.models import Screening, Tweet
from tests.annotator.removal.helpers import (
    SECRET,
    confirm_preview,
    erase_ids,
    find_traces,
    get_source_ids,
    import_statuses,
    make_quotation,
    make_retweet,
    make_status,
)
from tests.support.files import delimited
from tests.support.team import Person, exported, import_file, import_rows, new_study, run_jobs

ORIGINAL = make_status("7", SECRET)


@pytest.mark.parametrize("folding", ["near", "none"])
def test_erasing_a_platforms_retweet_leaves_its_original_and_quotations(folding):
    study = new_study(0)
    Screening.objects.create(study=study, folding=folding)
    retweets = [make_retweet(id, ORIGINAL) for id in ("5", "6")]
    import_statuses(study, *retweets, ORIGINAL, make_quotation("9", ORIGINAL))

    erase_ids(study, "5")

    assert get_source_ids(study) == ["6", "7", "9"]
    assert Tweet.objects.get(source_id="9").quoted == SECRET


@pytest.mark.parametrize("prefix", ["RT @a: ", "MT @a: ", "“@a: "])
def test_erasing_a_written_retweet_leaves_the_tweets_folded_into_it(prefix):
    study = new_study(0)
    import_rows(study, enumerate([prefix + SECRET, f"RT @a: {SECRET}", SECRET], 1))

    erase_ids(study, "1")

    assert get_source_ids(study) == ["2", "3"]
    assert Tweet.objects.filter(set_aside="").count() == 1


@pytest.mark.parametrize(("erased_id", "expected_ids"), [("1", ["2"]), ("2", ["1"])])
def test_a_later_copy_never_takes_an_earlier_tweet(erased_id, expected_ids):
    study = new_study(0)
    rows = [("1", SECRET, "2020-08-02T10:00:00Z"), ("2", SECRET, "2020-08-01T10:00:00Z")]
    import_file(study, delimited([("id", "text", "created_at"), *rows]))

    erase_ids(study, erased_id)

    assert get_source_ids(study) == expected_ids


def test_an_id_that_the_study_lacks_is_erased_from_quotations_of_it():
    study = new_study(0)
    import_statuses(study, make_quotation("9", ORIGINAL))

    erase_ids(study, "7")

    assert Tweet.objects.get().quoted == "[erased]"


@pytest.fixture
def study():
    study = new_study(0)
    import_rows(study, [("7", SECRET), ("8", f"RT @a: {SECRET}")])
    return study


def test_the_page_erases_nothing_before_confirmation(study, researcher):
    preview = researcher.submit("settings/erase/", typed="7")
    run_jobs()

    assert get_source_ids(study) == ["7", "8"]
    assert "Erase 2 tweets?" in preview.text
    assert f"RT @a: {SECRET}" in preview.text


def test_confirming_twice_starts_one_erasure(study, researcher):
    preview = researcher.submit("settings/erase/", typed="7")

    confirm_preview(researcher, preview)
    response = confirm_preview(researcher, preview)

    assert study.erasures.count() == 1
    assert "confirmed already" in response.text


def test_an_import_after_the_preview_needs_a_new_confirmation(study, researcher):
    preview = researcher.submit("settings/erase/", typed="7")
    import_rows(study, [("9", f"RT @b: {SECRET}")])

    response = confirm_preview(researcher, preview)

    assert not study.erasures.exists()
    assert "changed after the preview" in response.text
    assert "Erase 3 tweets?" in response.text


def test_a_preview_cannot_be_opened_through_another_study(researcher):
    url = researcher.submit("settings/erase/", typed="7").redirect_chain[-1][0]
    outsider = Person(new_study(0, slug="other"), "outsider", "researcher")

    assert "has expired" in outsider.browser.get(url.replace("flood", "other"), follow=True).text


def test_the_api_previews_without_erasing(study, researcher, annotator):
    annotator.vote("positive")

    response = researcher.post(
        "studies/flood/erasures/preview/", ids=["7", "404"], keep_copies=True
    )

    assert response.json() == {
        "erased": 1,
        "copies": 0,
        "kept": 1,
        "redacted": 0,
        "redacted_tweets": [],
        "votes": 1,
        "unknown": ["404"],
        "erased_tweets": [{"id": "7", "text": SECRET, "author": "", "is_retweet": False}],
        "copy_tweets": [],
        "kept_tweets": [{"id": "8", "text": f"RT @a: {SECRET}", "author": "", "is_retweet": True}],
    }
    assert not study.erasures.exists()


def test_a_dry_run_counts_without_erasing(study, capsys):
    call_command("erase_tweets", "flood", "7,404", "--dry-run", "--json")

    assert json.loads(capsys.readouterr().out) == {"erased": 1, "copies": 1, "unknown": 1}
    assert not study.erasures.exists()


def test_a_link_with_a_non_numeric_status_id_erases_only_its_post():
    study = new_study(0)
    links = [f"https://social.example/@{name}/statuses/01H8{name}" for name in ("ann", "bob")]
    import_rows(study, zip(links, ["the dam", "the bridge"], strict=True))

    erase_ids(study, links[0])

    assert get_source_ids(study) == links[1:]


@pytest.mark.parametrize(("erased_id", "expected_ids"), [("2", ["1"]), ("1", [])])
def test_a_retweet_flag_tells_a_retweet_from_its_original(erased_id, expected_ids):
    study = new_study(0)
    import_file(study, f"id,text,is_retweet\n2,{SECRET},TRUE\n1,{SECRET},FALSE\n")

    erase_ids(study, erased_id)

    assert get_source_ids(study) == expected_ids


def test_erasing_the_last_retweet_of_a_text_blocks_its_retweets_but_not_its_original():
    study = new_study(0)
    import_rows(study, [("1", f"RT @a: {SECRET}")])
    erase_ids(study, "1")

    import_rows(study, [("2", f"RT @a: {SECRET}"), ("3", SECRET)])

    assert get_source_ids(study) == ["3"]


@pytest.mark.parametrize("template", ["Wow RT @a: {}", "RT @a: {} #pray", "So true: “{}”"])
def test_a_stored_tweet_that_quotes_an_erased_one_is_redacted(template):
    study = new_study(0, review="none")
    import_rows(study, [("1", SECRET), ("2", template.format(SECRET))])
    run_jobs()
    Person(study, "annotator", "annotator").drain(lambda _: "positive")

    erase_ids(study, "1")

    (row,) = exported(study)
    assert (row["text"], row["label"]) == (template.format("[erased]"), 1)
    assert find_traces() == []


def test_the_preview_lists_the_tweets_that_would_be_redacted():
    study = new_study(0)
    import_rows(study, [("1", SECRET), ("2", f"Wow RT @a: {SECRET}")])

    preview = Person(study, "lead", "researcher").submit("settings/erase/", typed="1")

    assert "Wow RT @a: [erased]" in preview.text
