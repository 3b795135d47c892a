"""An erasure deletes the stored files that hold its text, whatever was killed or the clock says."""

from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.db.models import F

from annotator.corpus import loading
from annotator.corpus.options import Options
from annotator.corpus.services import draft_import, start_import
from annotator.exports.choices import Choices
from annotator.exports.services import start_export
from annotator.jobs.running import run_here
from annotator.jobs.services import JobLost, check_out
from annotator.removal.services import start_erasure
from tests.annotator.removal.helpers import SECRET, erase_ids, find_traces
from tests.support.files import delimited
from tests.support.team import Person, import_rows, new_study, run_jobs


def make_upload():
    return [ContentFile(delimited([("id", "text"), ("7", SECRET)]), "new.csv")]


@pytest.fixture
def killed_import(monkeypatch):
    """Return the job of an import that was killed after it wrote its rows, and queued again."""

    def kill(*_):
        raise JobLost

    job = start_import(study=new_study(0), files=make_upload(), options=Options())
    with monkeypatch.context() as patch:
        patch.setattr(loading, "fold_new_tweets", kill)
        run_here(job, worker="killed")
    check_out(name="killed")
    return job


def test_an_erasure_that_overtakes_a_killed_import_deletes_its_upload(killed_import):
    run_here(start_erasure(study=killed_import.study, author=None, ids=["7"]).job)

    killed_import.refresh_from_db()
    assert find_traces() == []
    assert "Import the file again" in killed_import.error


def test_the_text_of_a_killed_import_is_blocked_afterwards(killed_import):
    run_here(start_erasure(study=killed_import.study, author=None, ids=["7"]).job)

    assert import_rows(killed_import.study, [("8", f"RT @a: {SECRET}")]).rejected == 1


def test_an_upload_that_no_row_refers_to_is_deleted():
    study = new_study(0)
    draft_import(study=study, files=make_upload()).delete()

    erase_ids(study, "7")

    assert find_traces() == []


def test_an_import_that_is_queued_after_the_erasure_still_runs():
    study = new_study(0)
    start_erasure(study=study, author=None, ids=["404"])
    start_import(study=study, files=make_upload(), options=Options())

    run_jobs()

    assert study.imports.get().imported == 1


def test_exports_are_deleted_after_the_clock_goes_back():
    study = new_study(0)
    import_rows(study, [("7", SECRET), ("8", "the dam")])
    erase_ids(study, "8")
    author = Person(study, "lead", "researcher").user
    start_export(study=study, author=author, choices=Choices(everything=True))
    run_jobs()
    study.jobs.update(seen_at=F("seen_at") + timedelta(days=1))

    erase_ids(study, "7")

    assert find_traces() == []
