import io
import json

import pytest
from django.core.management import call_command

from annotator.core.errors import Refused
from annotator.reports.vote_files import agreement_in
from tests.support.files import workbook
from tests.support.needs import shared

CLEAN = "item,annotator,label\n1,a,1\n1,b,1\n2,a,0\n2,b,1\n3,a,0\n3,b,0\n"


def agreement(content):
    return agreement_in(io.BytesIO(content.encode()), "votes.csv")


def test_the_figures_equal_the_reference_on_every_public_file():
    for name, wanted in json.loads(shared("data/votes/reference.json").read_bytes())[
        "files"
    ].items():
        found = agreement(shared(f"data/votes/{name}").read_text(encoding="utf-8"))

        theirs = wanted["pair"]
        (pair,) = (it for it in found["pairs"] if [it["a"], it["b"]] == theirs["annotators"])
        assert found["fleiss_kappa"] == pytest.approx(wanted["fleiss_kappa"])
        assert found["krippendorff_alpha"] == pytest.approx(wanted["krippendorff_alpha_nominal"])
        assert [pair["n"], pair["percent_agreement"], pair["cohen_kappa"]] == pytest.approx(
            [theirs["shared_items"], theirs["percent_agreement"], theirs["cohen_kappa"]]
        )


@pytest.mark.parametrize(
    "content",
    [
        "Pilot votes\n\n" + CLEAN.replace(",", " ; ").replace("label", "LABEL"),
        "Pilot votes\n\n" + CLEAN.replace("item,annotator,label", "Unit,Coder,Rating"),
        CLEAN.replace("2,b,1", "2,B,1.0"),
        CLEAN.replace("2,b,1", "\uff12,\uff42,\uff11"),
        CLEAN.replace("2,b,1", "2,b\0,1"),
        CLEAN + "1,a,1\n4,a,1\n4,b,NA\n",
    ],
)
def test_votes_as_people_save_them(content):
    assert agreement(content) == agreement(CLEAN)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN + "2,a,1\n", "Line 8: 'a' gives '2' '1' here, and '0' on line 4"),
        (CLEAN + "4,,1\n", "Line 8: The vote has no annotator"),
        (CLEAN + "1.2E+18,a,1\n", "Line 8: A spreadsheet has rounded"),
        ("item,a,b\n1,1,0\n", "needs one column named 'annotator'"),
        ("item,annotator,label\n", "no votes"),
    ],
)
def test_a_fault_is_named(content, cause):
    with pytest.raises(Refused, match=cause):
        agreement(content)


def test_an_accent_typed_two_ways_is_one_label():
    (pair,) = agreement("item,annotator,label\n1,a,s\u00ed\n1,b,si\u0301\n")["pairs"]

    assert pair["confusion"] == {"sí": {"sí": 1}}


def test_the_report_lists_the_labels_so_that_a_typo_shows(tmp_path):
    (path := tmp_path / "votes.csv").write_text("item,annotator,label\n1,a,yes\n1,b,yes.\n")

    call_command("agreement", path, stdout=(out := io.StringIO()))

    assert "Labels: 'yes', 'yes.'\n" in out.getvalue()


def test_annotator_names_that_differ_in_case_are_one_person():
    result = agreement("item,annotator,label\n1,Anna,1\n1,anna,1\n1,Ben,0\n2,ANNA,0\n2,ben,0\n")

    assert [(pair["a"], pair["b"], pair["n"]) for pair in result["pairs"]] == [("Anna", "Ben", 2)]


def test_label_that_is_also_a_column_name_is_not_the_header():
    content = "unit,coder,rating\n1,a,item\n1,b,item\n\n2,a,comment\n2,b,item\n"

    assert agreement(content)["n"] == 2


HEADER, *VOTES = (line.split(",") for line in CLEAN.splitlines())


def run_on_workbook(tmp_path, sheets, *arguments):
    (path := tmp_path / "votes.xlsx").write_bytes(workbook(**sheets))
    call_command("agreement", path, "--json", *arguments, stdout=(stdout := io.StringIO()))
    return json.loads(stdout.getvalue())


@pytest.mark.parametrize(
    "sheets",
    [
        {"First": [HEADER, *VOTES[:4]], "Second": [HEADER, *VOTES[4:]]},
        {"A": [HEADER, *VOTES[::2]], "B": [row[::-1] for row in [HEADER, *VOTES[1::2]]]},
        {"Tweets": [["id", "text"], [1, "Soup"]], "Votes": [HEADER, *VOTES], "Empty": []},
    ],
    ids=["sheet per batch", "sheet per annotator", "other sheets"],
)
def test_votes_are_read_from_every_sheet(tmp_path, sheets):
    assert run_on_workbook(tmp_path, sheets) == json.loads(json.dumps(agreement(CLEAN)))


def test_sheet_option_selects_one_sheet(tmp_path):
    sheets = {"First": [HEADER, *VOTES[:4]], "Second": [HEADER, *VOTES[4:]]}

    assert run_on_workbook(tmp_path, sheets, "--sheet", "second")["n"] == 1


def test_skipped_sheet_is_reported(tmp_path, capsys):
    run_on_workbook(tmp_path, {"Votes": [HEADER, *VOTES], "Notes": [["Pilot"], ["March"]]})

    assert "Skipped votes.xlsx, sheet 'Notes'" in capsys.readouterr().err


def test_conflicting_votes_on_two_sheets_name_both(tmp_path):
    sheets = {"Hate": [HEADER, [1, "a", 1]], "Irony": [HEADER, [1, "a", 0]]}

    with pytest.raises(SystemExit, match=r"sheet 'Irony'.*line 2 of .*sheet 'Hate'.*--sheet"):
        run_on_workbook(tmp_path, sheets)


@pytest.mark.parametrize("rows", [VOTES[4:], [["item", "who", "label"], *VOTES[4:]]])
def test_sheet_of_votes_with_a_missing_column_name_is_rejected(tmp_path, rows):
    with pytest.raises(SystemExit, match=r"sheet 'Second'.*needs one column"):
        run_on_workbook(tmp_path, {"First": [HEADER, *VOTES[:4]], "Second": rows})
