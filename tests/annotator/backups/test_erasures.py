"""Erased text enters no new backup, and does not return with an older one."""

import pytest
from django.core.files.base import ContentFile

from annotator.backups import restoring
from annotator.backups.restoring import restore
from annotator.backups.writing import back_up
from annotator.corpus.models import Tweet
from annotator.corpus.options import Options
from annotator.corpus.services import draft_import, start_import
from annotator.exports.choices import Choices
from annotator.exports.services import start_export
from annotator.removal.services import start_erasure
from annotator.studies.models import Study
from tests.annotator.removal.helpers import SECRET, WORD, erase_ids, find_traces, get_source_ids
from tests.support.archives import members_of
from tests.support.files import delimited
from tests.support.team import Person, import_file, import_rows, new_study, run_jobs

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def study():
    """Return a study with a tweet, its retweet, another tweet and a stored export."""
    study = new_study(0)
    import_rows(study, [("7", SECRET), ("8", f"RT @a: {SECRET}"), ("9", "the dam")])
    author = Person(study, "lead", "researcher").user
    start_export(study=study, author=author, choices=Choices(everything=True))
    run_jobs()
    return study


def make_upload():
    return [ContentFile(f"text\n{SECRET}".encode(), "new.csv")]


def test_a_backup_leaves_out_the_uploads_of_a_study_with_an_erasure(study, tmp_path):
    erase_ids(study, "7")
    draft_import(study=study, files=make_upload())
    start_import(study=study, files=make_upload(), options=Options())

    backup, _ = back_up(tmp_path)

    assert WORD.encode() not in b"".join(members_of(backup).values())


@pytest.mark.long
def test_a_restored_import_without_its_upload_says_what_to_do(study, tmp_path):
    erase_ids(study, "7")
    draft_import(study=study, files=make_upload())
    job = start_import(study=study, files=make_upload(), options=Options())

    restore(back_up(tmp_path)[0], replace=True)
    run_jobs()

    job.refresh_from_db()
    assert "Upload the file again" in job.error
    assert not study.imports.filter(job=None).exists()
    assert find_traces() == []


def test_an_erasure_is_applied_before_any_job_runs(study, tmp_path):
    backup, _ = back_up(tmp_path)
    erase_ids(study, "7")

    restore(backup, replace=True)

    assert (get_source_ids(study), find_traces()) == (["9"], [])
    run_jobs()
    assert not study.exports.exists()
    assert import_rows(study, [("10", f"RT @b: {SECRET}")]).rejected == 1


@pytest.mark.long
def test_restoring_twice_keeps_one_record_of_each_erasure(study, tmp_path):
    erase_ids(study, "9")
    backup, _ = back_up(tmp_path)
    start_erasure(study=study, author=None, ids=["7"], keep_copies=True)

    restore(backup, replace=True)
    restore(backup, replace=True)

    assert get_source_ids(study) == ["8"]
    assert list(study.erasures.order_by("pk").values_list("ids", "erased")) == [
        (["9"], 1),
        (["7"], 1),
    ]


@pytest.mark.long
def test_copies_and_quotations_are_erased_from_a_backup_that_lacks_their_original(tmp_path):
    study = new_study(0)
    rows = [("id", "text", "quoted_text"), ("8", f"RT @a: {SECRET}", ""), ("9", "look", SECRET)]
    import_file(study, delimited(rows))
    backup, _ = back_up(tmp_path)
    import_rows(study, [("7", SECRET)])
    erase_ids(study, "7")

    restore(backup, replace=True)

    assert (get_source_ids(study), find_traces()) == (["9"], [])


@pytest.mark.long
def test_another_study_with_the_same_slug_and_key_is_not_erased_from(study, tmp_path):
    backup, _ = back_up(tmp_path)
    Study.objects.all().delete()
    erase_ids(Study.objects.create(pk=study.pk, slug="flood"), "7")

    restore(backup, replace=True)

    assert Tweet.objects.count() == 3


@pytest.mark.long
def test_a_restore_that_is_stopped_leaves_the_erasure_in_force(study, tmp_path, monkeypatch):
    def interrupt(file_names):
        raise KeyboardInterrupt

    backup, _ = back_up(tmp_path)
    erase_ids(study, "7")
    monkeypatch.setattr(restoring, "resume", interrupt)

    with pytest.raises(KeyboardInterrupt):
        restore(backup, replace=True)

    assert (get_source_ids(study), find_traces()) == (["9"], [])


@pytest.mark.long
def test_an_erasure_that_the_backup_caught_unfinished_is_finished(study, tmp_path):
    start_erasure(study=study, author=None, ids=["7"])
    backup, _ = back_up(tmp_path)
    run_jobs()

    restore(backup, replace=True)

    assert (get_source_ids(study), study.erasures.count()) == (["9"], 1)
