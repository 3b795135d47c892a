"""Which ids an erasure reads from what people type, pass and save."""

import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.core.errors import Refused
from annotator.removal.id_files import ids_in_file
from annotator.removal.services import start_erasure
from tests.annotator.removal.helpers import erase_ids, erase_on_page, get_source_ids
from tests.support.files import workbook, zipped
from tests.support.team import Person, import_rows, new_study, run_jobs

TWO_SHEETS = workbook(May=[["tweet_id"], [11]], June=[["tweet_id"], [12]])


def read_ids(name, content):
    ids = ids_in_file(SimpleUploadedFile(name, content), name)
    return start_erasure(study=new_study(0), author=None, ids=ids).ids


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ids.txt", b"11\r\n\r\n12\r\n"),
        ("ids.txt", b"id\n11\n12"),
        ("ids.csv", b"11\n12\n"),
        ("ids.csv", b"Deleted in May\n\nTweet ID;why\n'11';gone\n12;gone\n11;again\n"),
        ("ids.jsonl", b'{"id": "11", "action": "delete"}\n{"id": 12, "action": "delete"}\n'),
        ("ids.csv", b"sep=;\r\n11\r\n12\r\n"),
        ("ids.csv", "sep=,\nid\n11\n12\n".encode("utf-16")),
        ("ids.csv", b"sep=;\nwhy;id\ngone;11\ngone;12\n"),
        ("ids.json", b'["11", 12]'),
        ("ids.jsonl", b'"11"\n12\n'),
        ("ids.xlsx", workbook([["tweet_id"], [11], ["12"]])),
        ("ids.xlsx", TWO_SHEETS),
        ("ids.xlsx", workbook(May=[["id", "why"], [11, "gone"]], June=[["why", "id"], ["", 12]])),
        ("ids.xlsx", workbook(May=[[11]], Empty=[], June=[[12]])),
        ("ids.xlsx", workbook(Notes=[["Sent in May"], ["See rows 1, 2"]], Ids=[[11], [12]])),
        ("ids.xlsx.gz", gzip.compress(TWO_SHEETS)),
        ("ids.zip", zipped({"ids.xlsx": TWO_SHEETS})),
        ("ids.zip", zipped({"may.csv": "11", "june.csv": "12\n"})),
        ("ids.txt", b"11,12"),
        ("ids.txt.gz", gzip.compress(b"sep=;\n11\n12\n")),
        ("ids.csv", b"sep=;\n11;12\n"),
        ("ids.txt", b"11\t12\n"),
        ("ids.txt", b"11, 12\n12; 11\n"),
        ("ids.csv", b"11,12\r\n"),
        ("ids.txt", b"x.com/a/status/11\nwww.twitter.com/b/status/12?s=20\n"),
        ("ids.csv", b"url,why\nx.com/a/status/11,gone\nx.com/b/status/12,gone\n"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_ids_are_read_as_people_save_them(name, content):
    assert read_ids(name, content) == ["11", "12"]


def test_an_id_that_json_has_rounded_is_refused():
    with pytest.raises(Refused, match=r"Line 2: .* not 1.29e\+18"):
        read_ids("ids.json", b"[11,\n1.29e18]")


def test_a_sheet_with_numbers_but_no_id_column_is_refused():
    content = workbook(May=[["id"], [11]], June=[[12, 1], [13, 0]])

    with pytest.raises(Refused, match="sheet 'June': It has no id column"):
        read_ids("ids.xlsx", content)


def test_rows_of_several_columns_without_a_header_are_refused():
    with pytest.raises(Refused, match="Head one column 'id'"):
        read_ids("ids.csv", b"11,1\n12,0\n")


@pytest.mark.parametrize("interface", ["page", "api"])
@pytest.mark.parametrize(
    "value",
    [
        "11,12",
        "11; 12,",
        "11 12",
        "x.com/a/status/11,https://x.com/b/status/12",
        "<Mobile.Twitter.com/i/web/status/11> www.x.com/b/status/12/photo/1",
    ],
)
def test_one_value_may_list_ids_and_links(interface, value):
    study = new_study(0)
    import_rows(study, [("11", "the dam"), ("12", "the bridge"), ("1", "the river")])
    researcher = Person(study, "lead", "researcher")

    if interface == "page":
        erase_on_page(researcher, typed=value)
    else:
        researcher.post("studies/flood/erasures/", ids=[value])
    run_jobs()

    assert get_source_ids(study) == ["1"]


@pytest.mark.parametrize("repeat_count", [1, 2, 3])
def test_a_stored_id_with_a_comma_is_not_split(repeat_count):
    study = new_study(0)
    import_rows(study, [("1,2", "the dam"), ("1", "the bridge"), ("2", "the river")])

    for _ in range(repeat_count):
        erase_ids(study, "1,2")

    assert get_source_ids(study) == ["1", "2"]


def test_a_list_that_was_once_recorded_as_one_unknown_id_is_split():
    study = new_study(0)
    import_rows(study, [("1", "the bridge"), ("2", "the river")])
    erase_ids(study, "404")
    study.erasures.update(ids=["1,2"], unknown=["1,2"])
    study.erased_ids.update(source_id="1,2")

    erase_ids(study, "1,2")

    assert get_source_ids(study) == []


def test_a_rounded_id_with_a_decimal_comma_is_refused(researcher):
    assert "rounded the id" in researcher.submit("settings/erase/", typed="1,29E+18").text


def test_a_tweet_stored_under_a_link_without_a_scheme_is_found_by_its_number():
    study = new_study(0)
    import_rows(study, [("x.com/a/status/7", "the dam")])

    assert erase_ids(study, "7").erased == 1


def test_a_sentence_in_a_list_is_not_split_into_ids():
    assert read_ids("ids.txt", b"Deleted on May 3, 2020\n11\n") == ["Deleted on May 3, 2020", "11"]
