import pytest

from annotator.core.errors import Refused
from annotator.corpus.options import listed_values
from tests.support.files import delimited
from tests.support.reading import notices, posts, read

NOON = 1583150400  # 2 March 2020


def times(*cells, **options):
    table = [("text", "Created At"), *(("a", cell) for cell in cells)]
    return [post.posted for post in read(delimited(table), **options)]


@pytest.mark.parametrize("better", ["Tweet ID", "post_id", "TextID", "id_str"])
def test_a_tweets_own_id_wins_over_a_row_number(better):
    assert posts(f"id,{better},text\n1,77,a\n") == [("77", "a")]


def test_with_no_id_column_a_link_to_the_tweet_gives_its_id_and_time():
    (post,) = read("text,url\na,https://twitter.com/a/status/1212092628029698048?s=20\n")

    assert (post.id, post.posted) == ("1212092628029698048", 1577820376)


@pytest.mark.parametrize("damaged", ["1.29E+18", "1,29E+18", "1.29e18", "1290000000000000000.0"])
def test_a_rounded_id_is_reported_and_can_be_done_without(damaged):
    content = delimited([("id", "text"), (damaged, "a"), (damaged, "b")])

    assert all("rounded" in row.reason for row in read(content))
    assert len(dict(posts(content, id_column="none"))) == 2


@pytest.mark.parametrize(
    "cell",
    [
        "2020-03-02T12:00:00.000Z",
        "2020-03-02 13:00:00+01:00",
        "2020/03/02 12:00",
        "2020-03-02 07:00:00 EST",
        "2020-03-02 12:00:00 UTC",
        "2020-03-02 14:00:00 GMT+2",
        "Mon Mar 02 04:00:00 PST 2020",
        "Mon Mar 02 2020 17:30:00 GMT+0530 (India Standard Time)",
        "Mon Mar 02 12:00:00 +0000 2020",
        "2 March 2020 12:00",
        "March 2, 2020 12:00 PM",
        "02.03.2020 12:00",
        str(NOON),
        f"{NOON}000",
    ],
)
def test_a_time_as_people_write_it(cell):
    assert times(cell) == [NOON]


def test_day_and_month_are_told_apart_by_other_rows_and_never_guessed():
    assert times("02/03/2020 12:00", "25/03/2020")[0] == NOON
    assert times("3/2/20 12:00 PM", "3/25/20")[0] == NOON
    assert times("02/03/2020 12:00") == [None]
    assert times("02/03/2020 12:00", date_order="dmy") == [NOON]


def test_details_and_other_columns_are_kept():
    (post,) = read("id,text,Username,Lang,Translation,place\n1,hola,a,es-MX,hello,Quay\n")

    assert post[4:9] == ("a", "es", "hello", "", '{"place": "Quay"}')


@pytest.mark.parametrize("empty", ["NA", "nan", "NULL", " "])
def test_a_word_for_an_empty_cell_is_no_detail(empty):
    header = ("text", "author", "lang", "translation", "quoted_text")

    (post,) = read(delimited([header, ("NA", *[empty] * 4)]))

    assert post[2:9] == ("NA", None, "", "", "", "", "")


@pytest.mark.parametrize("fuller", ["full_text", "extended_tweet.full_text", "note_tweet.text"])
def test_each_row_of_a_flattened_table_gives_its_fullest_text(fuller):
    content = f"id,text,{fuller}\n1,to blame…,to blame they are not\n2,short,\n3,brief,NA\n"

    assert posts(content) == [("1", "to blame they are not"), ("2", "short"), ("3", "brief")]
    assert posts(content, text_column="text")[0] == ("1", "to blame…")


def test_twarcs_csv_gets_its_line_breaks_back():
    assert posts("id,text,__twarc.version\n1,a\\nb,2\n") == [("1", "a\nb")]
    assert posts("id,text\n1,a\\nb\n") == [("1", "a\\nb")]


def test_the_time_of_label_studios_annotation_is_not_the_tweets():
    (post,) = read("text,annotation_id,created_at,lead_time\na,1,2024-01-05T10:00:00Z,2.5\n")

    assert post.posted is None


@pytest.mark.parametrize("cell", ["2020-03-02 17:30:00 IST", "43892.5"])
def test_a_time_that_cannot_be_known_is_left_out_and_reported(cell):
    content = f"text,date\na,{cell}\n"

    assert times(cell) == [None]
    assert "'date' is not a date in a known zone" in notices(content)[0]


def test_ids_that_a_spreadsheet_has_filled_with_zeros_are_reported():
    rounded = "id,text\n1212092628029690000,a\n1212092627178280000,b\n"

    assert "rounded" in notices(rounded)[0]
    assert notices(f"{rounded}1212092628029698048,c\n") == []


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("eng", "en"),
        ("GER", "de"),
        ("deu_Latn", "de"),
        ("iw", "he"),
        ("ckb", "ckb"),
        ("Spanish", "es"),
        ("Español", "es"),
        ("日本語", "ja"),
        ("Hausa", "ha"),
        ("Filipino", "tl"),
        ("ga", "ga"),
        ("qme", ""),
        ("un", ""),
        ("unk", ""),
        ("xx", ""),
        ("Elvish", ""),
    ],
)
def test_a_language_by_any_of_its_codes_or_names(cell, code):
    (post,) = read(f"text,lang\na,{cell}\n")

    assert post.language == code


def labels(*cells, **options):
    table = delimited([("text", "label"), *(("a", cell) for cell in cells)])
    return [post.verdicts[0].value for post in read(table, label_column="label", **options)]


def test_a_sheet_in_spanish_needs_no_options():
    content = "Texto;Fecha;Usuario;Idioma;Traduccio\u0301n\nhola;02.03.2020 12:00;a;spa;hello\n"

    assert read(content)[0][2:7] == ("hola", NOON, "a", "es", "hello")
    assert labels("Sí", "Si\u0301", "No", "VERDADERO", "FALSO") == [1, 1, -1, 1, -1]


@pytest.mark.parametrize("typed", ["Yes, clearly", '"Yes, clearly", other'])
def test_a_positive_value_may_hold_a_comma(typed):
    assert labels("Yes, clearly", "No, clearly", positive=listed_values(typed)) == [1, -1]


def test_a_decimal_comma_joins_no_values():
    assert labels("1", "1,5", positive=listed_values("1,5")) == [1, -1]
    assert labels("1", "1,5", positive=listed_values('"1,5"')) == [-1, 1]


def test_a_rare_class_under_an_unknown_name_is_asked_about():
    with pytest.raises(Refused, match="Say which of them mean positive"):
        labels("no", "no", "no", "queja")
