"""Erased text does not return through a later import or scored file."""

import pytest

from annotator.corpus.models import Tweet
from tests.annotator.removal.helpers import (
    SECRET,
    WORD,
    erase_ids,
    find_traces,
    get_source_ids,
    import_statuses,
    make_quotation,
    make_retweet,
    make_status,
)
from tests.support.detecting import results, score
from tests.support.files import delimited
from tests.support.team import Person, import_file, import_rows, new_study

LONG_TEXT = f"{SECRET} & for the mud, says my neighbour at number 12"
ORIGINAL = make_status("7", LONG_TEXT)


@pytest.fixture
def study():
    """Return a study from which `ORIGINAL` has been erased."""
    study = new_study(0)
    import_statuses(study, ORIGINAL)
    erase_ids(study, "7")
    return study


def get_tweet(source_id):
    return Tweet.objects.get(source_id=source_id)


@pytest.mark.parametrize("has_ids", [True, False])
def test_retweets_and_variants_are_rejected(study, has_ids):
    texts = [
        f"{LONG_TEXT} ",
        LONG_TEXT.replace(" ", "\u00a0\n"),
        LONG_TEXT.upper().replace("&", "&amp;") + " https://t.co/abc",
        f"RT @a: {LONG_TEXT}",
        f"RT @b: RT @a: {LONG_TEXT[:33]}…",
        f"RT @a: {LONG_TEXT[:70]} ...",
        f"RT @a: {LONG_TEXT} htt…",
        f"“@a: {LONG_TEXT}”",
    ]
    table = [("id", "text"), *enumerate(texts, 10)] if has_ids else [["text"], *zip(texts)]

    origin = import_file(study, delimited(table))

    assert (origin.rejected, find_traces()) == (len(texts), [])


def test_a_platforms_retweet_is_rejected(study):
    assert import_statuses(study, make_retweet("8", ORIGINAL)).rejected == 1
    assert find_traces() == []


def test_a_quote_tweet_is_imported_without_the_quotation(study):
    origin = import_statuses(study, make_quotation("9", ORIGINAL))

    assert (get_tweet("9").text, get_tweet("9").quoted) == ("look at this", "[erased]")
    assert origin.notices == ["Rows in which erased text was replaced by [erased]: 1."]


def test_quotations_in_the_text_and_in_other_columns_are_redacted(study):
    header = ("id", "text", "quoted_text", "parent")
    row = ("9", f"so true RT @a: {LONG_TEXT[:50]}…", LONG_TEXT, f"See {LONG_TEXT}.")

    import_file(study, delimited([header, row]))

    assert get_tweet("9").text == "so true RT @a: [erased]…"
    assert get_tweet("9").columns == {"parent": "See [erased]."}
    assert find_traces() == []


def test_a_redacted_row_is_a_duplicate_when_imported_again(study):
    rows = [("9", f"so true: {LONG_TEXT}")]
    import_rows(study, rows)

    assert import_rows(study, rows).duplicates == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("extra_cell.csv", f'id,text\n1,the dam\n8,"{LONG_TEXT}",extra\n'),
        ("clash.csv", f'id,text\n1,the dam\n1,"so true: {LONG_TEXT}"\n'),
        ("cut.jsonl", '{"text": "the dam"}\n{"text": "a\\n' + LONG_TEXT + '", "id": \n'),
    ],
    ids=["extra cell", "id in use", "invalid JSON"],
)
def test_a_rejected_row_does_not_store_the_text(study, name, content):
    assert import_file(study, content, name).rejected == 1
    assert find_traces() == []


def test_other_tweets_with_the_same_first_words_are_imported_unchanged(study):
    texts = [f"{SECRET} but not for the mud", "blame the mayor for all of this water"]

    import_rows(study, enumerate(texts, 1))

    assert [get_tweet(id).text for id in "12"] == texts


def test_a_scored_file_leaves_the_text_out(study):
    import_file(study, "text,label\nblame them,1\nhelp us,0\n", label_column="label")
    researcher = Person(study, "lead", "researcher")
    rows = [("7", LONG_TEXT), ("8", f"RT @a: {LONG_TEXT}"), ("9", f"so true: {LONG_TEXT}")]

    scoring = score(researcher, rows, detector="words")

    assert [row["text"] for row in results(researcher, scoring)] == ["so true: [erased]"]
    assert find_traces() == []


@pytest.mark.parametrize("has_fingerprints", [True, False])
def test_a_tweet_without_an_id_does_not_return_with_a_trailing_space(has_fingerprints):
    study = new_study(0)
    import_file(study, f"a {WORD}\nthe dam\n", "first.txt")
    erase_ids(study, Tweet.objects.get(text__contains=WORD).source_id)
    if not has_fingerprints:
        study.erased_fingerprints.all().delete()

    origin = import_file(study, f"a {WORD} \nthe dam\n", "second.txt")

    assert (origin.rejected, origin.duplicates, find_traces()) == (1, 1, [])


def test_an_id_that_the_study_never_had_blocks_its_retweets_and_quotations():
    study = new_study(0)
    erase_ids(study, "7")

    import_statuses(study, make_retweet("8", ORIGINAL), make_quotation("9", ORIGINAL))

    assert (get_source_ids(study), find_traces()) == (["9"], [])


def test_a_flattened_table_is_filtered_by_its_id_columns():
    study = new_study(0)
    erase_ids(study, "7")
    header = ("id", "text", "retweeted_status.id_str", "quoted_status.id", "quoted_status.text")

    import_file(study, delimited([header, (8, SECRET, 7, "", ""), (9, "look", "", 7, SECRET)]))

    assert (get_source_ids(study), find_traces()) == (["9"], [])


def test_an_erased_id_is_rejected_as_a_link(study):
    assert import_rows(study, [("https://x.com/a/status/7", "the dam")]).rejected == 1


def test_a_short_text_blocks_its_retweets_but_not_the_same_words_by_others():
    study = new_study(0)
    import_rows(study, [("1", "so sad")])
    erase_ids(study, "1")

    import_rows(study, [("2", "RT @a: so sad"), ("3", "so sad"), ("4", "it is so sad")])

    assert get_source_ids(study) == ["3", "4"]


def test_a_common_sentence_is_not_cut_out_of_other_tweets():
    study, text = new_study(0), "praying for everyone in the city"
    import_rows(study, [("1", text)])
    erase_ids(study, "1")

    import_rows(study, [("2", f"we are {text} tonight")])

    assert get_tweet("2").text == f"we are {text} tonight"


def test_keeping_copies_admits_later_retweets_but_not_quotations():
    study = new_study(0)
    import_statuses(study, ORIGINAL)
    erase_ids(study, "7", keep_copies=True)

    import_statuses(study, ORIGINAL, make_retweet("8", ORIGINAL), make_quotation("9", ORIGINAL))

    assert (get_source_ids(study), get_tweet("9").quoted) == (["8", "9"], "[erased]")


def test_erasing_again_without_keeping_copies_blocks_later_retweets():
    study = new_study(0)
    erase_ids(study, "7", keep_copies=True)
    erase_ids(study, "7")

    assert import_statuses(study, make_retweet("8", ORIGINAL)).rejected == 1


def test_an_erased_retweet_does_not_block_its_original():
    study = new_study(0)
    import_statuses(study, make_retweet("8", ORIGINAL))
    erase_ids(study, "8")

    import_statuses(study, make_retweet("8", ORIGINAL), ORIGINAL)

    assert get_source_ids(study) == ["7"]


def test_another_study_is_not_filtered(study):
    assert import_statuses(new_study(0, slug="other"), ORIGINAL).imported == 1
