import math
import os
import stat
import time
from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.db import connection

from annotator.activity.models import Entry
from annotator.backups import writing
from annotator.backups.restoring import restore
from annotator.backups.rows import kind_of
from annotator.backups.stored import path_of
from annotator.backups.upgrading import guarded_migration
from annotator.backups.writing import back_up
from annotator.core.errors import Refused
from annotator.corpus.models import Import, SearchEntry, Tweet
from annotator.corpus.search import search
from annotator.corpus.services import draft_import
from annotator.jobs.models import Job, Lane, Worker
from annotator.jobs.services import check_in, claim, enqueue
from annotator.labeling.models import Assignment
from annotator.learning.models import Embedding
from annotator.screening.services import SIFT
from annotator.studies.models import Study
from annotator.studies.services import create_study
from tests.support.archives import altered, manifest_of, members_of
from tests.support.files import workbook
from tests.support.team import exported, run_jobs

pytestmark = pytest.mark.django_db(transaction=True)

# A field of another kind needs a look at how `rows` carries it between the databases.
PORTABLE = {"Boolean", "Float", "Binary", "DateTime", "UUID", "JSON", "Char", "Slug", "Text"}


@pytest.fixture
def backup(study, tmp_path):
    return back_up(tmp_path / "backup.zip")[0]


def upload(study):
    draft = draft_import(study=study, files=[ContentFile(b"text\nWaiting", "new.csv")])
    return path_of(draft.files[0]["stored_as"])


def test_a_private_file_holds_every_table_but_the_search_index(backup):
    models = set(apps.get_models(include_auto_created=True)) - {SearchEntry}
    tables = {it for it in connection.introspection.table_names() if "searchentry" not in it}
    kinds = {kind_of(field) for model in models for field in model._meta.local_concrete_fields}

    assert set(manifest_of(backup)["counts"]) == {model._meta.db_table for model in models}
    assert set(manifest_of(backup)["counts"]) == tables - {"django_migrations"}
    numbers = ("IntegerField", "AutoField")
    assert {it.removesuffix("Field") for it in kinds if not it.endswith(numbers)} <= PORTABLE
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_replacing_brings_back_the_moment_and_saves_what_was_there(study, annotator, tmp_path):
    annotator.vote("positive")
    run_jobs()
    moment = datetime(2020, 1, 2, 3, 4, 5, 6, UTC)
    Import.objects.update(sampled_to=math.inf, created_at=moment)
    Embedding.objects.create(tweet=Tweet.objects.get(), study=study, vector=bytes(range(256)))
    running = claim(job_id=enqueue(study=study, task=SIFT, lane=Lane.BULK).pk, worker="gone")
    check_in(name="gone", lanes=[Lane.BULK])
    earlier, rows = upload(study), exported(study)
    backup, _ = back_up(tmp_path)
    earlier.unlink()
    later, other = upload(study), create_study(slug="later")

    _, saved = restore(backup, replace=True)

    assert exported(study) == rows
    assert Import.objects.filter(sampled_to=math.inf, created_at=moment).exists()
    assert bytes(Embedding.objects.get().vector) == bytes(range(256))
    assert (earlier.read_bytes(), later.exists()) == (b"text\nWaiting", False)
    assert b'"later"' in members_of(saved)["tables/studies_study.jsonl"]
    assert create_study(slug="later").pk > other.pk
    voted = Assignment.objects.get()
    unsent = Assignment.objects.create(member=voted.member, round=1)
    assert unsent.pk > voted.pk + 10**6
    assert (Job.objects.get(pk=running.pk).state, Worker.objects.count()) == ("queued", 0)
    assert Entry.objects.filter(summary__startswith="Restored the backup").count() == 1
    run_jobs()
    assert search("blame").count() == 1


def test_data_is_not_overwritten_unasked(backup):
    with pytest.raises(Refused, match="--replace"):
        restore(backup)


def test_a_restore_is_refused_while_anything_else_has_the_database_open(backup):
    other = connection.copy()
    other.introspection.table_names()
    try:
        with pytest.raises(Refused, match="in use"):
            restore(backup, replace=True)
    finally:
        other.close()


@pytest.mark.parametrize("given", ["", "k" * 50])
def test_the_backups_key_is_adopted_unless_the_environment_gives_one(
    backup, tmp_path, monkeypatch, settings, given
):
    monkeypatch.setenv("SECONDROUND_SECRET_KEY", given)

    manifest, _ = restore(backup, replace=True)

    adopted = [it.read_text() for it in tmp_path.glob("secret_key")]
    assert adopted == ([] if given else [settings.SECRET_KEY])
    assert manifest.has_secret_key(settings.SECRET_KEY)
    assert not manifest.has_secret_key(given)


def test_a_restore_that_fails_half_way_leaves_what_was_there(study, backup, tmp_path):
    stray = {f"files/uploads/{'a' * 64}": b"new", "secret_key": b"another"}
    counts = manifest_of(backup)["counts"] | {"studies_study": 0}
    orphans = altered(backup, {"tables/studies_study.jsonl": b"", **stray}, counts=counts)
    kept, rows = upload(study), exported(study)

    with pytest.raises(Refused, match=r"Nothing is restored.*foreign key"):
        restore(orphans, replace=True)

    assert exported(Study.objects.get()) == rows
    assert list(path_of("").glob("*/*")) == [kept]
    assert not (tmp_path / "secret_key").exists()


def test_a_wrong_file_is_refused_before_anything_is_touched(backup, tmp_path):
    whole, said = backup.read_bytes(), manifest_of(backup)
    flipped = whole.replace(b"corpus_tweet.jsonl", b"corpus_tweet.jsonx", 1)

    def refused(path, why):
        with pytest.raises(Refused, match=why):
            restore(path, replace=True)

    for content in (b"", b"id,text\n", whole[: len(whole) // 2], whole[:-30], flipped):
        (tmp_path / "damaged.zip").write_bytes(content)
        refused(tmp_path / "damaged.zip", "damaged")
    refused(altered(backup, {"secret_key": b"other"}, checksums=said["checksums"]), "damaged")
    refused(altered(backup, {"files/../secret_key": b"other"}), "damaged")
    refused(altered(backup, format=2), "newer version")
    refused(altered(backup, migrations=[*said["migrations"], ["jobs", "9999"]]), "newer version")
    assert not (tmp_path / "backups").exists()


def test_a_file_that_vanishes_is_left_out(study, tmp_path, monkeypatch):
    staying, vanishing, listing = upload(study), upload(study), writing.stored_names

    def list_then_delete(tables):
        names = listing(tables)
        vanishing.unlink()
        return names

    monkeypatch.setattr(writing, "stored_names", list_then_delete)

    assert back_up(tmp_path)[1].files == [f"uploads/{staying.name}"]


def test_a_backup_that_is_stopped_leaves_the_older_one_alone(backup, tmp_path, monkeypatch):
    before, present = backup.read_bytes(), set(tmp_path.iterdir())

    def stop_inside_a_table(lines):
        for _ in lines:
            raise KeyboardInterrupt
        return []

    monkeypatch.setattr(writing, "_joined", stop_inside_a_table)
    with pytest.raises(KeyboardInterrupt):
        back_up(backup)

    assert (backup.read_bytes(), set(tmp_path.iterdir())) == (before, present)


@pytest.mark.parametrize("content", [b"Mine", workbook([["Mine"]])], ids=["text", "zip"])
def test_a_backup_replaces_no_other_kind_of_file(tmp_path, content):
    (notes := tmp_path / "notes").write_bytes(content)

    with pytest.raises(Refused, match="not a backup"):
        back_up(notes)


def test_a_backup_does_not_replace_another_of_the_same_clock_time(tmp_path, monkeypatch):
    monkeypatch.setattr(writing.timezone, "now", lambda: datetime(2020, 1, 2, tzinfo=UTC))

    assert back_up(tmp_path)[0] != back_up(tmp_path)[0]


def test_the_newest_upgrade_backups_are_kept_after_the_clock_goes_back(study):
    directory = writing.own_folder()
    for migration_count in (8, 9, 10):
        (path := directory / f"before-upgrade-{migration_count}.zip").touch()
        os.utime(path, (0, time.time() + 86_400 - migration_count))

    with guarded_migration(may_undo=True) as backup:
        names = {path.name for path in directory.iterdir()}

    assert names == {backup.name, "before-upgrade-9.zip", "before-upgrade-10.zip"}
