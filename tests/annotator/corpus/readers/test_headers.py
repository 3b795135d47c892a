"""Header detection in tables whose data contains words that are also column names."""

import pytest

from annotator.core.errors import Refused
from tests.support.files import delimited, workbook
from tests.support.reading import posts

TEXTS = ["Soup at the shelter", "Mereka yang harus disalahkan", "The road is closed"]


def read_texts(content, name="tweets.csv", **options):
    return [text for _, text in posts(content, name, **options)]


def build_table(text_column="text", post_types=("post", "post", "post")):
    return [[text_column, "type", "lang"], *zip(TEXTS, post_types, ["en", "id", "en"], strict=True)]


@pytest.mark.parametrize("post_types", [("post", "post", "post"), ("reply", "comment", "share")])
@pytest.mark.parametrize(("name", "write_table"), [("a.csv", delimited), ("a.xlsx", workbook)])
def test_data_row_with_column_names_as_values_is_not_the_header(name, write_table, post_types):
    assert read_texts(write_table(build_table(post_types=post_types)), name) == TEXTS


@pytest.mark.parametrize(
    "content",
    [
        ",text,type,lang\n0,Mereka,post,id\n1,Soup,reply,en\n",
        "text,type,lang\n\nMereka,post,id\n\nSoup,reply,en\n",
        "Flood posts\n\ntext,type,lang\nMereka,post,id\nSoup,reply,en\n",
    ],
    ids=["unnamed index column", "blank lines", "title"],
)
def test_first_data_row_is_not_the_header(content):
    assert read_texts(content) == ["Mereka", "Soup"]


def test_text_column_option_identifies_the_header():
    assert read_texts(delimited(build_table("Beitrag")), text_column="Beitrag") == TEXTS


@pytest.mark.parametrize("post_types", [("post", "post", "post"), ("reply", "comment", "share")])
def test_unknown_text_column_is_reported_with_the_real_header(post_types):
    with pytest.raises(Refused, match="no text column among 'Beitrag', 'type', 'lang'"):
        posts(delimited(build_table("Beitrag", post_types)))


@pytest.mark.parametrize("text", ["name | post | id", "columns:\nid,text\n7,hello"])
def test_column_names_inside_a_text_are_not_the_header(text):
    content = delimited([["text", "label"], ["Soup", 0], [text, "none"], ["Tea", 0]])

    assert read_texts(content) == ["Soup", text, "Tea"]


def test_column_names_on_one_line_do_not_make_plain_text_a_table():
    lines = ["Soup at the shelter", "post, id", "The road is closed"]

    assert read_texts("\n".join(lines), "a.txt") == lines


@pytest.mark.parametrize(
    "content",
    [
        "Content,Flood tweets\nExported,2020\n\nid,text\n7,hello\n",
        "Flood tweets, Boston, 2013\nid,text\n7,hello\n",
        "Tweet,,First coder,Second coder\nid,text,Is it hateful?,Is it a threat?\n7,hello,0,0\n",
        "Post,Flood tweets,\nnumber,id,text\n1,7,hello\n",
    ],
)
def test_header_is_found_under_a_preamble_with_several_cells(content):
    assert posts(content) == [("7", "hello")]
