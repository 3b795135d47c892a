import os
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from annotator.accounts.models import AccountLink
from annotator.core.drafts import DRAFT
from annotator.corpus.models import Import, Tweet
from annotator.corpus.options import Options
from annotator.corpus.services import DISCARD, draft_import, start_import
from annotator.detection.models import DetectorVersion, Scoring
from annotator.exports.choices import Choices
from annotator.exports.services import start_export
from annotator.jobs.models import Job, Lane
from annotator.jobs.running import run_here
from annotator.jobs.services import cancel, enqueue
from annotator.learning.services import KEPT_VERSIONS
from annotator.management.base import replacing
from annotator.management.output_types import EXPORT
from annotator.removal.tidying import FOLDERS, tidy
from annotator.studies.models import Invitation

LONG_AGO = timezone.now() - timedelta(days=30)


@pytest.fixture(autouse=True)
def storage(settings, tmp_path, caplog):
    settings.MEDIA_ROOT = tmp_path
    yield tmp_path
    assert not caplog.get_records("call")


def file():
    return ContentFile(b"text\nhello\n", "tweets.csv")


def test_only_old_files_that_no_row_needs_are_deleted(study, researcher, storage):
    def stored():
        return set(storage.glob("*/*"))

    run_here(
        start_export(
            study=study, author=researcher.user, choices=Choices("jsonl", everything=True)
        ).job
    )
    draft_import(study=study, files=[file()])
    job = start_import(study=study, files=[file()], options=Options())
    detector = DetectorVersion.objects.create(
        study=study,
        version=1,
        job=job,
        wants_embeddings=False,
        stored_as=default_storage.save("detectors/kept", file()),
    )
    Scoring.objects.create(
        study=study,
        job=job,
        detector=detector,
        aim={},
        files=[{"stored_as": default_storage.save("uploads/kept", file())}],
        stored_as=default_storage.save("scores/kept", file()),
    )
    default_storage.save("someone-elses/file", file())
    wanted = stored()
    cancel(start_import(study=study, files=[file()], options=Options()))
    for folder in FOLDERS:
        default_storage.save(f"{folder}/stray", file())
    for path in stored():
        os.utime(path, (0, 0))
    new = storage / default_storage.save("uploads/new", file())

    tidy()

    assert stored() == wanted | {new}


def test_a_stale_draft_goes_with_its_file(study, storage):
    draft = draft_import(study=study, files=[file()])
    Import.objects.update(created_at=LONG_AGO)

    tidy()

    assert draft not in study.imports.all()
    assert not list(storage.glob("uploads/*"))


def test_the_tweets_of_an_import_that_was_given_up_go(study):
    study.imports.update(is_ready=False)
    study.jobs.update(state=Job.State.FAILED)

    tidy()
    run_here(study.jobs.get(task=DISCARD))

    assert not Tweet.objects.exists()


def test_an_old_job_goes_unless_a_row_refers_to_it_or_it_waits(study):
    finished, waiting = (enqueue(study=study, task="long", lane=Lane.BULK) for _ in range(2))
    cancel(finished)
    study.jobs.update(seen_at=LONG_AGO)

    tidy()

    assert set(study.jobs.filter(is_refresh=False)) == {waiting, study.imports.get().job}


def test_old_versions_go_unless_a_tweet_was_handed_out_with_them(study, annotator):
    sizes = {"positives": 0, "negatives": 0, "tweets": 1, "embedded": 0, "list_versions": {}}
    for version in range(1, KEPT_VERSIONS + 4):
        study.model_versions.create(version=version, **sizes)
    annotator.vote("negative")
    study.cases.update(suggestion={"model_version": 2})

    tidy()

    kept = set(study.model_versions.values_list("version", flat=True))
    assert kept == {2, *range(4, KEPT_VERSIONS + 4)}


def test_expired_sessions_links_and_invitations_go(study):
    for at, when in enumerate([LONG_AGO, timezone.now() + timedelta(hours=1)]):
        Session.objects.create(session_key=str(at), expire_date=when)
        AccountLink.issue(purpose=AccountLink.Purpose.ADMINISTRATOR, created_at=when)
        Invitation.issue(study=study, created_at=when)

    tidy()

    assert Session.objects.get().session_key == "1"
    assert AccountLink.objects.get() == AccountLink.live().get()
    assert Invitation.objects.get() == Invitation.live().get()


def test_a_command_removes_the_drafts_that_killed_ones_left(tmp_path):
    old, in_use = tmp_path / DRAFT.format("old"), tmp_path / DRAFT.format("new")
    old.touch()
    in_use.touch()
    os.utime(old, (0, 0))

    with replacing(tmp_path / "out.csv", EXPORT):
        pass

    assert set(tmp_path.iterdir()) == {in_use, tmp_path / "out.csv"}


def test_a_file_that_a_command_replaces_stays_private(tmp_path):
    (path := tmp_path / "out.csv").touch(mode=0o600)

    with replacing(path, EXPORT) as out:
        out.write("new")

    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)
