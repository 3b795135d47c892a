"""Two stray quotation marks that form a valid quoted cell across several rows."""

import pytest

from annotator.corpus.readers.rows import BadRow
from tests.support.files import delimited
from tests.support.reading import posts, read

TEXTS = ['"They are to blame', "Soup tonight", "Volunteers needed", 'Water is at 12"', "Go home"]
COLUMNS = {
    "text": TEXTS,
    "label": "10001",
    "class": ["hate", "none", "none", "none", "hate"],
    "id": ["k3f9ab", "k3fa01", "k3g7xz", "k3h22c", "k3hh9d"],
    "author": ["ann", "bob77", "carla_k", "dmitri", "eve"],
    "date": [f"2020-08-{day} 10:15" for day in range(11, 16)],
}


def join_unquoted(names, row_indices=range(5), delimiter=","):
    rows = [names, *([COLUMNS[name][index] for name in names] for index in row_indices)]
    return "".join(delimiter.join(row) + "\n" for row in rows)


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize(
    "header",
    ["text label", "label text", "text class", "id text", "id text label", "author text date"],
)
def test_stray_quote_rejects_only_its_own_row(header, delimiter):
    rejected, *accepted = read(join_unquoted(header.split(), delimiter=delimiter))

    assert isinstance(rejected, BadRow)
    assert rejected.line == 2
    assert [post.text for post in accepted] == TEXTS[1:]


@pytest.mark.parametrize("header", ["text label", "text class", "id text", "id text label"])
def test_stray_quotes_on_adjacent_rows_do_not_merge_them(header):
    rejected, *accepted = read(join_unquoted(header.split(), [0, 3, 4]))

    assert isinstance(rejected, BadRow)
    assert [post.text for post in accepted] == TEXTS[3:]


def test_rows_after_a_stray_quote_keep_their_labels():
    _, *accepted = read(join_unquoted(["text", "label"]), label_column="label")

    assert [post.verdicts[0].value for post in accepted] == [-1, -1, -1, 1]


def test_unclosed_text_may_contain_the_delimiter():
    rejected, *accepted = read('text,label\n"Go, now,1\nSoup,0\nWater is at 12",0\n')

    assert isinstance(rejected, BadRow)
    assert [post.text for post in accepted] == ["Soup", 'Water is at 12"']


@pytest.mark.parametrize(
    "text",
    [
        "Roses are red, they say\nViolets are blue, I hear\nSoup, tonight",
        "Stay calm,\nstay dry,\nstay home",
        "hello,world\nsecond line",
        "It costs 3,50\nat the shelter",
        "Needed:\n1,000 blankets\n2,500 meals",
        "你好,世界\n再见,朋友\n谢谢",
    ],
)
@pytest.mark.parametrize("header", ["text label", "label text", "text class", "id text label"])
def test_multiline_text_with_delimiters_stays_one_row(header, text):
    names = header.split()
    row = [text if name == "text" else COLUMNS[name][0] for name in names]

    assert [post[1] for post in posts(delimited([names, row]))] == [text]


@pytest.mark.parametrize(
    ("header", "other_cells"),
    [
        ("label", ["hate speech", "neither", "offensive language", "neither", "hate speech"]),
        ("label", ["1", "", "0", "0", "1"]),
        ("author,label", ["Anna K,1", "Bob,0", "Carla M,0", "Dan,0", "Eve,1"]),
        ("label,note", ["1,", "0,check this", "0,", "0,", "1,"]),
    ],
)
def test_stray_quotes_are_found_beside_phrases_and_blanks(header, other_cells):
    rows = "".join(f"{text},{cells}\n" for text, cells in zip(TEXTS, other_cells, strict=True))

    rejected, *accepted = read(f"text,{header}\n{rows}")

    assert isinstance(rejected, BadRow)
    assert [post.text for post in accepted] == TEXTS[1:]


def test_a_list_of_words_stays_one_row():
    text = "water,blankets\nfood,tents\nsoap,towels"

    rows = [("text", "label"), ("hello", "no"), (text, "yes")]

    assert [post[1] for post in posts(delimited(rows))] == ["hello", text]


def test_an_ambiguous_record_is_rejected_whole():
    first, rejected = read('text,label\nhello,0\n"Nivel del río: 3,1\nNo salgan",1\n')

    assert first.text == "hello"
    assert rejected.reason.startswith("Lines 3 to 4 could be one text, or several rows")
    assert "No salgan" in rejected.content
