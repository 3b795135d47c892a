from datetime import datetime

import pytest

from annotator.core.errors import Refused
from tests.support.files import parquet, workbook
from tests.support.reading import posts, read


@pytest.mark.parametrize(
    "content",
    [
        "id,text\n7,hello",
        " ID ; TEXT \r\n\r\n7;hello\r\n;\r\n",
        "Tweets of the flood\n\nTweet ID,Tweet Text\n7,hello\n",
        "Text\nid,text\n7,hello\n",
        "sep=;\nid;text\n7;hello\n",
        "tweet id, tweet, label\n'7', \"hello\",on-topic\n",
        "id,tweet_id,text\r1,7,hello\r",
        "id,text\n7,hello,,\n",
        'id,text\n"=""7""",hello\nid,text\n',
        "id\ttext\r\n7\thello\r\n".encode("utf-16"),
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "A.TXT"])
def test_a_table_as_people_save_it(content, name):
    assert posts(content, name) == [("7", "hello")]


@pytest.mark.parametrize(
    ("lines", "texts"),
    [
        (['"Stay in" they said', 'six feet 2"'], ['"Stay in" they said', 'six feet 2"']),
        (['"never closed', "plain", 'closed"'], ['"never closed', "plain", 'closed"']),
        (['"All of it quoted"', "plain"], ['"All of it quoted"', "plain"]),
        (['"""Stay in"" they said"', "plain"], ['"Stay in" they said', "plain"]),
        (['"two\nlines"', "plain"], ["two\nlines", "plain"]),
    ],
)
def test_a_tsv_may_quote_its_cells_or_hold_bare_quotes(lines, texts):
    content = "id\ttext\n" + "".join(f"{n}\t{line}\n" for n, line in enumerate(lines))

    assert [text for _, text in posts(content, "a.tsv")] == texts


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ('2,"never closed', "quotation mark"),
        ("2,too,many", "has 3"),
        ("2", "has 1"),
        ("2, ", "empty"),
        ("2,a\0b", "NUL"),
        ("1.29E+18,rounded", "rounded"),
        pytest.param("2," + "x" * 50_001, "limit", id="long"),
    ],
)
@pytest.mark.parametrize("last", ['5,"quoted"', '5,six feet 2"'])
def test_a_bad_row_is_rejected_with_its_line_and_the_rest_is_read(row, reason, last):
    first, bad, *rest = read(f'id,text\n1,"two\nlines"\n{row}\n3,c\n4,d\n{last}\n')

    assert (first.line, first.text) == (2, "two\nlines")
    assert bad.line == 4
    assert reason in bad.reason
    assert [(post.line, post.id) for post in rest] == [(5, "3"), (6, "4"), (7, "5")]


def test_plain_text_has_a_tweet_on_each_line():
    lines = ["Water, water, everywhere", '"Stay in," they said', "a post; a text"]

    assert [text for _, text in posts("\r\n\r\n".join(lines), "a.txt")] == lines


def test_a_workbook_is_read_from_its_sheet_of_tweets():
    noon = datetime(2020, 3, 1, 12)  # noqa: DTZ001
    rows = [["Flood tweets"], [], ["ID", "Text", "Date"], [7, 2020, noon], [], [1.29e18, "b", noon]]

    first, damaged = read(workbook(Notes=[["Collected in March"]], Data=rows), "a.xlsx")

    assert (first.line, first.id, first.text, first.posted) == (4, "7", "2020", 1583064000)
    assert damaged.line == 6
    assert "rounded" in damaged.reason


def test_with_two_sheets_of_tweets_the_researcher_names_one():
    content = workbook(March=[["id", "text"], [1, "a"]], April=[["id", "text"], [2, "b"]])

    with pytest.raises(Refused, match="any of 'March', 'April'"):
        read(content, "a.xlsx")
    assert posts(content, "a.xlsx", sheet="april") == [("2", "b")]


def test_parquet_keeps_whole_numbers_and_nested_columns():
    table = [("id", "text", "meta"), (1290000000000000001, "a", {"place": "Quay", "seen": None})]

    (post,) = read(parquet(table), "a.parquet")

    assert (post.id, post.other_columns) == ("1290000000000000001", '{"meta.place": "Quay"}')


def test_the_researcher_can_name_the_columns_and_the_encoding():
    content = "clé,texte\n7,café\n".encode("cp1252")

    with pytest.raises(Refused, match=r"not UTF-8 text.*Name its encoding"):
        read(content)
    assert posts(content, text_column="Texte", id_column="clé", encoding="windows-1252") == [
        ("7", "café")
    ]


@pytest.mark.parametrize("odd", ["a\ttab", "Text", "Text; me later"])
def test_one_odd_line_does_not_make_plain_text_a_table(odd):
    lines = ["one", "two", odd, "three"]

    assert [text for _, text in posts("\n".join(lines), "a.txt")] == lines


def test_padding_is_removed_when_the_first_row_has_an_unpadded_quoted_cell():
    content = 'id, text\n1,"Stay, please"\n2, hello\n'

    assert posts(content) == [("1", "Stay, please"), ("2", "hello")]
