"""The migration that repairs erasures which recorded ids only."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from annotator.corpus.mapping.ids import MadeIds
from annotator.corpus.models import Tweet
from annotator.exports.choices import Choices
from annotator.exports.services import start_export
from annotator.jobs.models import Job
from annotator.removal.services import start_erasure
from tests.annotator.removal.helpers import (
    SECRET,
    get_source_ids,
    import_statuses,
    make_quotation,
    make_retweet,
    make_status,
)
from tests.support.team import import_file, new_study, run_jobs

MIGRATION = "0003_repair_erasures"
ORIGINAL = make_status("7", SECRET)


def record_old_erasure(study, source_id="7", *, keep_copies=False):
    """Store a finished erasure with the new columns' defaults, and no fingerprints."""
    run_jobs()
    erasure = start_erasure(study=study, author=None, ids=[source_id], keep_copies=keep_copies)
    study.erasures.update(erased=1)
    study.jobs.filter(pk=erasure.job_id).update(state=Job.State.DONE)
    study.erased_ids.create(source_id=source_id)


def run_migration():
    apps = MigrationLoader(connection).project_state(("removal", MIGRATION)).apps
    import_module(f"annotator.removal.migrations.{MIGRATION}").repair_erasures(apps, None)


@pytest.mark.parametrize(("keep_copies", "expected_ids"), [(False, ["9"]), (True, ["8", "9"])])
def test_retweets_and_quotations_that_returned_are_erased(keep_copies, expected_ids):
    study = new_study(0)
    import_statuses(study, make_retweet("8", ORIGINAL), make_quotation("9", ORIGINAL))
    record_old_erasure(study, keep_copies=keep_copies)

    run_migration()
    run_jobs()

    assert get_source_ids(study) == expected_ids
    assert Tweet.objects.get(source_id="9").quoted == "[erased]"


def test_an_export_that_survived_an_erasure_is_deleted(study, researcher):
    start_export(study=study, author=researcher.user, choices=Choices(everything=True))
    record_old_erasure(study)

    run_migration()
    run_jobs()

    assert not study.exports.exists()


def test_an_erasure_that_kept_copies_admits_later_retweets(study):
    record_old_erasure(study, keep_copies=True)

    run_migration()

    assert import_statuses(study, make_retweet("8", ORIGINAL)).imported == 1


def test_a_complete_erasure_is_not_run_again(study):
    record_old_erasure(study)

    run_migration()

    assert study.erasures.get().job.state == Job.State.DONE


@pytest.mark.parametrize("column", ["retweet_id", "retweeted_status.id_str"])
def test_a_retweet_that_returned_in_a_table_is_erased(column):
    study = new_study(0)
    import_file(study, f"id,text,{column}\n8,{SECRET},7\n")
    record_old_erasure(study)

    run_migration()
    run_jobs()

    assert get_source_ids(study) == []


def test_a_text_that_returned_with_other_spacing_is_erased():
    study = new_study(0)
    import_file(study, f'text\n"{SECRET} "\n')
    record_old_erasure(study, MadeIds(counts_copies=False).for_text(SECRET))

    run_migration()
    run_jobs()

    assert get_source_ids(study) == []
