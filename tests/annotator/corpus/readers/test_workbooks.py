"""Workbooks with several sheets, or with a stray cell."""

import io

import pytest
import xlsxwriter

from annotator.core.errors import Refused
from annotator.corpus.options import Options
from annotator.experiments.labelled_files import read_labelled
from annotator.experiments.outside_scores import read_flags
from tests.support.files import workbook
from tests.support.reading import posts, read
from tests.support.team import import_file, new_study

TWEETS = [["id", "text", "label"], [1, "Soup tonight", 0], [2, "Go home", 1]]
CODEBOOK = [["Code", "Meaning", "Example"], [1, "Hateful", "Go home"]]


def open_workbook(**sheets):
    file = io.BytesIO(workbook(**sheets))
    file.name = "a.xlsx"
    return file


def build_workbook_with_stray_cell(cell_reference):
    with xlsxwriter.Workbook(output := io.BytesIO()) as book:
        sheet = book.add_worksheet("Tweets")
        sheet.write_column("A1", ["text", "hello"])
        sheet.write(cell_reference, 0)
    return output.getvalue()


def test_labels_on_two_sheets_require_a_sheet_name():
    content = workbook(March=[["id", "label"], [1, 0], [2, 1]], April=[["id", "label"], [3, 1]])

    with pytest.raises(Refused, match="any of 'March', 'April'"):
        read(content, "a.xlsx", label_column="label")


def test_detector_scores_on_two_sheets_are_rejected():
    file = open_workbook(March=[["id", "score"], [1, 0.1]], April=[["id", "score"], [2, 0.9]])

    with pytest.raises(Refused, match="any of 'March', 'April'"):
        read_flags(file, ids=["1", "2"], texts=["a", "b"], threshold=None)


def test_continuation_sheet_without_a_header_requires_a_sheet_name():
    content = workbook(First=TWEETS, Second=[[3, "The road is closed", 0]])

    with pytest.raises(Refused, match="any of 'First', 'Second'"):
        read(content, "a.xlsx")


def test_unknown_sheet_name_is_rejected():
    with pytest.raises(Refused, match=r"a\.xlsx: There is no sheet 'May'"):
        read(workbook(TWEETS), "a.xlsx", sheet="May")


def test_import_reports_the_sheets_that_it_skipped():
    content = workbook(Codebook=CODEBOOK, Tweets=TWEETS, Empty=[])

    origin = import_file(new_study(0), content, "a.xlsx")

    assert origin.imported == 2
    assert origin.notices == ["a.xlsx: Only sheet 'Tweets' is read. Skipped sheets: 'Codebook'."]


def test_labelled_file_reports_the_sheets_that_it_skipped():
    file = open_workbook(Tweets=TWEETS, Codebook=CODEBOOK)

    notices = read_labelled(file, Options(label_column="label")).notices

    assert notices == ["Only sheet 'Tweets' is read. Skipped sheets: 'Codebook'."]


def test_row_with_only_a_stray_cell_is_rejected_with_its_line():
    post, rejected = posts(build_workbook_with_stray_cell("Z5000"), "a.xlsx")

    assert (post[1], rejected.line) == ("hello", 5000)


def test_oversized_used_range_is_reported_with_its_sheet():
    with pytest.raises(Refused, match=r"sheet 'Tweets'.*stray cell"):
        read(build_workbook_with_stray_cell("XFD1048576"), "a.xlsx")
