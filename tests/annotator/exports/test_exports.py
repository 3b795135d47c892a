import io
import json
import threading
import zipfile
from datetime import datetime

import pytest
from django.core.management import call_command
from django.db import connection

from annotator.core.errors import Refused
from annotator.exports.choices import Choices
from annotator.exports.columns import columns_of
from annotator.exports.writing import export_study
from annotator.labeling.models import Vote
from annotator.reports.samples import audited_tweets
from tests.support.team import Person, export_file, exported, import_file, import_rows, new_study

LABELLED = ["yes", "no", "ruled", "disputed", "pending", "old"]


def ids(study, everything=False, **choices):
    return [row["id"] for row in exported(study, everything, **choices)]


def test_tweets_are_chosen_by_status_label_round_and_import(worked, monkeypatch):
    monkeypatch.setattr("annotator.exports.writing.BATCH", 2)
    first, second = worked.imports.order_by("pk").values_list("pk", flat=True)

    assert ids(worked) == LABELLED
    assert ids(worked, everything=True) == [*LABELLED[:5], "unread", "copy", "old"]
    assert ids(worked, statuses=["agreed", "imported"]) == ["yes", "no", "old"]
    assert ids(worked, statuses=["unlabelled"]) == ["unread"]
    assert ids(worked, label=1) == ["yes", "old"]
    assert ids(worked, label=0) == ["no", "ruled"]
    assert ids(worked, round=2) == ["yes"]
    assert ids(worked, import_id=second) == ["old"]
    assert ids(worked, label=1, import_id=first, label_copies=True) == ["yes", "copy"]
    assert ids(worked, True, statuses=["unlabelled"], label_copies=True) == ["unread"]


def test_the_audit_sample_keeps_its_unsettled_tweets():
    study = new_study(20)
    annotator = Person(study, "annotator", "annotator")
    annotator.vote("negative"), annotator.vote("positive"), annotator.next()

    rows = exported(study, everything=False, audit=True)

    assert {row["id"] for row in rows} == {it.source_id for it in audited_tweets(study)}
    assert sorted(row["status"] for row in rows) == ["agreed", "pending", "unlabelled"]
    assert {row["picked_by"] for row in rows} == {"random"}


def test_a_row_says_how_it_was_picked_and_a_vote_what_was_shown(worked):
    rows = {row["id"]: row for row in exported(worked)}

    assert [rows[id]["picked_by"] for id in ("yes", "old", "copy")] == ["model", "imported", None]
    first, second = rows["yes"]["votes"]
    assert (first["round"], first["note"], first["codebook_version"]) == (1, "zqnote", 2)
    assert (first["suggestion"]["model_version"], second["suggestion"]) == (3, None)
    assert datetime.fromisoformat(first["time"]) == Vote.objects.earliest("pk").created_at.replace(
        microsecond=0
    )
    assert [vote["standing"] for vote in rows["no"]["other_votes"]] == ["superseded"]


def test_the_columns_name_every_field_so_that_no_format_loses_one(worked):
    columns, (yes, _, ruled, *_) = columns_of(Choices(), ["threat"]), exported(worked)

    assert list(yes) == list(columns)
    assert yes["votes"][0].keys() == columns["votes"][0].keys()
    assert ruled["rulings"][0].keys() == columns["rulings"][0].keys()


def test_a_row_for_each_vote_that_counts(worked):
    def votes(**choices):
        rows = exported(worked, rows="votes", **choices)
        return [(it["id"], it["annotator"], it["label"], it["tweet_label"]) for it in rows]

    assert votes(round=2) == [("yes", "zqrev", "positive", 1)]
    assert votes(label=0) == [("no", "zqann", "negative", 0), ("ruled", "zqann", "unsure", 0)]
    assert len(votes()) == 8


@pytest.mark.parametrize(
    ("size", "choices", "why"),
    [
        (0, {}, "has no tweets"),
        (2, {}, "Export all tweets"),
        (2, {"rows": "votes", "everything": True}, "a row for each tweet"),
        (2, {"audit": True}, "audit sample is empty"),
        (2, {"label": 0, "round": 2}, "label 0; a vote in round 2"),
        (2, {"import_id": 0}, "no import 0"),
        (2, {"statuses": ["done"]}, "A status is one of"),
    ],
)
def test_an_empty_export_says_why(size, choices, why):
    with pytest.raises(Refused, match=why):
        export_file(new_study(size), "csv", **choices)


def test_the_command_takes_the_choices_and_an_imports_name(worked, tmp_path, capsys):
    options = "--import zqfile.csv --status agreed,ruled --label 0 --rows votes --public --json"

    call_command("export_study", "flood", tmp_path / "a.CSV", *options.split())

    assert json.loads(capsys.readouterr().out) == {"votes": 2}
    with pytest.raises(SystemExit, match=r"for zqold\.csv"):
        call_command("export_study", "flood", tmp_path / "a.csv", "--import", "other.csv")


def test_a_failed_export_leaves_the_earlier_file_and_no_other(study, tmp_path, settings):
    call_command("export_study", "flood", out := tmp_path / "a.xlsx", "--all")
    earlier_content = out.read_bytes()
    import_rows(study, [("long", "🌊" * 17_000)])

    with pytest.raises(SystemExit, match="32,767 characters, and 'text' has more for the id long"):
        call_command("export_study", "flood", out, "--all")

    assert [path.read_bytes() for path in tmp_path.iterdir()] == [earlier_content]
    assert not list(settings.HOME.glob("scratch/*"))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("format", ["csv", "zip"])
def test_an_export_is_one_moment_and_holds_up_no_vote(format):
    study = new_study(3)
    annotator = Person(study, "annotator", "annotator")

    def label_everything():
        annotator.drain(lambda _: "negative")
        connection.close()

    def interrupt(_):
        voter = threading.Thread(target=label_everything)
        voter.start()
        voter.join()

    choices, out = Choices(format, everything=True), io.BytesIO()
    export_study(study=study, out=out, choices=choices, on_progress=interrupt)

    if format == "csv":
        assert out.getvalue().count(b"unlabelled") == 3
    else:
        sheet = zipfile.ZipFile(out).read("DATASHEET.md").decode()
        assert "| unlabelled | 3 |" in sheet
        assert "the audit sample is empty" in sheet
    assert {row["status"] for row in exported(study)} == {"agreed"}


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({}, ["original", "labelled"]),
        ({"label": 1}, ["original", "labelled"]),
        ({"statuses": ["imported"]}, ["original", "labelled"]),
        ({"label_copies": True}, ["original", "labelled", "unlabelled"]),
        ({"label_copies": True, "everything": True}, ["original", "labelled", "unlabelled"]),
    ],
)
def test_duplicate_with_its_own_label_is_exported_once(choices, expected):
    study = new_study(0)
    content = "id,text,label\noriginal,Go home,1\nlabelled,Go home,1\nunlabelled,Go home,\n"
    assert import_file(study, content, label_column="label").duplicates == 2

    assert ids(study, **choices) == expected


def test_label_filter_applies_to_a_duplicates_own_label():
    study = new_study(0)
    import_rows(study, [("original", "Go home"), ("copy", "Go home")])
    Person(study, "annotator", "annotator").vote("negative")
    import_file(study, "id,label\ncopy,1\n", label_column="label")

    assert ids(study, label=0, label_copies=True) == ["original"]
    assert ids(study, label=1) == ["copy"]
