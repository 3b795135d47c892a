import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from threading import Event
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from annotator.core import database
from annotator.core.files import storing
from annotator.corpus.loading import load_import
from annotator.corpus.models import Rejection, Screening, Tweet
from annotator.corpus.options import Options
from annotator.corpus.services import draft_import, start_import
from annotator.detection.applying import Aim
from annotator.detection.services import start_scoring
from annotator.exports.choices import Choices
from annotator.exports.services import start_export
from annotator.jobs.services import cancel, check_out, claim, finish
from annotator.jobs.signals import time_to_tidy
from annotator.labeling.items import promote
from annotator.labeling.models import Ruling
from annotator.learning.selectors import latest_model
from annotator.lexicons.lists import change_list
from annotator.lexicons.services import keep_vocabulary_fresh
from annotator.removal import erasing
from annotator.removal.quotations import Redactor
from annotator.removal.services import start_deleting, start_erasure
from annotator.screening.services import withdraw_import
from annotator.studies.models import Study
from tests.annotator.removal.helpers import (
    SECRET,
    WORD,
    erase_ids,
    erase_on_page,
    find_traces,
    get_source_ids,
)
from tests.support.detecting import score, upload
from tests.support.files import delimited
from tests.support.samples import labelled
from tests.support.team import Person, exported, import_file, import_rows, new_study, run_jobs

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def study():
    """One tweet has found its way into everything that can hold a text."""
    study = new_study(0, review="none")
    import_file(study, delimited(labelled(40)), label_column="label")
    rows = [("7", SECRET, ""), ("8", f"RT @a: {SECRET}", ""), ("7", f"{SECRET}!!?", "")]
    import_file(study, delimited([("id", "text", "quoted_text"), *rows]))
    lead = Person(study, "lead", "annotator", "expert", "researcher")
    run_jobs()
    lead.vote("unsure", note=SECRET)
    lead.rule(lead.listed()[0], "positive", SECRET)
    for use in ("codebook", "training"):
        promote(expert=lead.member, ruling=Ruling.objects.get(), use=use)
    import_file(
        study,
        delimited([("id", "text", "quoted_text", "parent"), ("9", "look at this", SECRET, SECRET)]),
    )
    change_list(study=study, kind="group", author=None, reason=f"See {SECRET}", add=["islanders"])
    lead.vote("negative", note=f"Unlike “{SECRET}”.")
    lead.submit("experiments/", models=["elastic_net"], seeds=1, seed=0)
    study.jobs.filter(task__endswith="experiment").update(state="failed")
    lead.submit("imports/", upload=SimpleUploadedFile("draft.txt", SECRET.encode()))
    lead.submit("export/", format="parquet", rows="tweets")
    keep_vocabulary_fresh(study)
    score(lead, [("70", SECRET)])
    assert study.exports.exists()
    assert len(find_traces()) > 8
    return Study.objects.get()


def test_an_erased_tweet_leaves_no_trace_and_the_next_models_have_not_seen_it(study, researcher):
    assert latest_model(study).positives == 9

    erase_on_page(researcher, typed="https://x.com/a/status/7, 404")
    run_jobs()

    assert find_traces() == []
    assert "1 tweet erased, with 1 copy" in researcher.page("settings/erase/").text
    assert study.erasures.get().unknown == ["404"]
    assert latest_model(study).positives == study.detectors.get(version=2).card["positives"] == 8
    kept = exported(study)[-1]
    assert (kept["quoted_text"], kept["votes"][0]["note"]) == ("[erased]", "Unlike “[erased]”.")
    assert not study.exports.exists()
    experiment = f"experiments/{study.experiments.get().pk}/"
    assert researcher.page(f"{experiment}labels/").status_code == 409
    assert import_rows(study, [("7", SECRET), ("8", SECRET)]).rejected == 2
    assert find_traces() == []


def test_an_erasure_that_failed_is_finished_by_the_next(study, researcher, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(erasing, "delete_stored_files", lambda _: 1 / 0)
        start_erasure(study=study, author=None, ids=["7"])
        run_jobs()
    assert "Erase the same ids again" in researcher.page("settings/erase/").text

    erase_ids(study, "7")

    assert find_traces() == []
    assert study.detectors.get(version=2).card["positives"] == 8
    assert list(study.erasures.order_by("pk").values_list("erased", "copies")) == [(1, 1), (0, 0)]


def test_unknown_ids_spare_the_exports_and_the_rejected_rows_that_do_not_name_them():
    study = new_study(0)
    import_rows(study, [("1", "the dam"), ("2", "the bridge")])
    import_file(study, f"id,text\n3,a river\n70,{SECRET},extra\n71,a lake,extra\n")
    lead = Person(study, "lead", "researcher")
    start_export(study=study, author=lead.user, choices=Choices(everything=True))
    run_jobs()

    assert erase_ids(study, "70", "404").unknown == ["70", "404"]

    assert find_traces() == []
    assert default_storage.exists(study.exports.get().stored_as)
    assert Rejection.objects.exclude(content="").count() == 1


@pytest.mark.parametrize("place", ["scored", "waiting", "exported and withdrawn"])
def test_a_text_that_the_study_lacks_is_erased_from_a_retweet_of_it(place):
    study = new_study(0)
    import_file(study, "text,label\nblame them,1\nhelp us,0\n", label_column="label")
    original = {"id_str": "75", "full_text": SECRET, "user": {}}
    retweet = {"id_str": "85", "full_text": "RT @a: the", "user": {}, "retweeted_status": original}
    given = {"study": study, "files": [ContentFile(json.dumps(retweet).encode(), "new.jsonl")]}
    if place == "scored":
        start_scoring(**given, author=None, options=Options(), aim=Aim(), suffix=".jsonl")
    elif place == "waiting":
        draft_import(**given)
    else:
        job = start_import(**given, options=Options())
        run_jobs()
        author = Person(study, "lead", "researcher").user
        start_export(study=study, author=author, choices=Choices(everything=True))
        run_jobs()
        withdraw_import(study.imports.get(job=job))
    run_jobs()
    assert find_traces()

    erase_ids(study, "75")

    assert find_traces() == []


@pytest.mark.parametrize("is_killed", [False, True])
def test_an_erasure_during_an_import_waits_and_takes_what_it_brought(is_killed):
    study = new_study(0)
    rows = [("id", "text"), ("7", SECRET), ("8", f"RT @a: {SECRET}"), ("9", "the dam")]
    files = [ContentFile(delimited(rows), "new.csv")]
    job = claim(job_id=start_import(study=study, files=files, options=Options()).pk, worker="a")
    erasure = start_erasure(study=study, author=None, ids=["7"])
    assert claim(job_id=erasure.job.pk, worker="b") is None

    if is_killed:
        check_out(name="a")
    else:
        load_import(study.imports.get(job=job), job)
        finish(job)
    run_jobs()

    assert (get_source_ids(study), find_traces()) == (["9"], [])


def test_an_erasure_takes_the_upload_of_an_import_that_was_given_up_at_its_very_end():
    study = new_study(0)
    origin = import_rows(study, [("7", SECRET)])
    default_storage.save(origin.files[0]["stored_as"], ContentFile(SECRET))
    study.jobs.filter(pk=origin.job_id).update(state="failed")

    erase_ids(study, "7")

    assert find_traces() == []


def test_an_erasure_takes_what_a_killed_export_left_and_one_that_waits():
    study = new_study(0)
    import_rows(study, [("7", SECRET), ("9", "the dam")])
    asked = {
        "author": Person(study, "lead", "researcher").user,
        "choices": Choices(everything=True),
    }
    job = claim(job_id=start_export(study=study, **asked).job.pk, worker="killed")
    erasure = start_erasure(study=study, author=None, ids=["7"])
    assert claim(job_id=erasure.job.pk, worker="b") is None
    with storing(ContentFile(SECRET.encode()), "exports", study.pk):
        check_out(name=job.worker)
    start_export(study=study, **asked)

    run_jobs()

    assert (study.exports.count(), find_traces()) == (0, [])


def test_the_detector_is_fitted_again_though_a_scoring_was_to_fit_it(study, researcher):
    start_erasure(study=study, author=None, ids=["7"])
    upload(researcher, [("70", "new")], detector="words")
    run_jobs()

    assert study.detectors.get(version=2).card["positives"] == 8


@pytest.mark.parametrize("folding", ["near", "none"])
@pytest.mark.parametrize(("erased", "kept"), [("2", ["4"]), ("3", ["1", "2", "4"])])
def test_retweets_go_with_their_original_however_they_are_folded(folding, erased, kept):
    study, text = new_study(0), "blame the mayor for all of this water in the streets"
    Screening.objects.create(study=study, folding=folding)
    texts = [f"RT @a: {text}", text, f"RT @a: {text[:-6]}…", f"RT @b: {text} is a lie"]
    import_rows(study, enumerate(texts, 1))

    erase_ids(study, erased)

    assert get_source_ids(study) == kept


@pytest.mark.parametrize("has_original", [True, False])
def test_a_platforms_retweets_go_even_if_the_study_lacks_their_original(has_original):
    study, original = new_study(0), {"id_str": "7", "full_text": "the dam", "user": {}}
    retweet = {"id_str": "8", "full_text": "RT @a: the", "user": {}, "retweeted_status": original}
    other = original | {"id_str": "9", "full_text": "the bridge"}
    lines = map(json.dumps, [retweet, other] + [original] * has_original)
    import_file(study, "\n".join(lines), "tweets.jsonl")

    assert (erase_ids(study, "7").copies, get_source_ids(study)) == (1, ["9"])


def test_a_tweet_is_found_by_its_link_and_by_the_id_that_was_published():
    study, links = new_study(0), [f"https://x.com/a/status/{n}" for n in (7, 8)]
    import_rows(study, zip(links, ["the dam", "the bridge"], strict=True))
    import_file(study, "text\nthe river\n")
    hidden = exported(study, public=True)[-1]["id"]

    erasure = erase_ids(study, links[0], "8", hidden)

    assert (erasure.erased, erasure.unknown, get_source_ids(study)) == (3, [], [])


def test_terms_that_came_from_an_erased_tweet_go_before_the_file_is_rewritten():
    study = new_study(3)
    import_rows(study, [(n, f"{n} times we blame the {WORD.title()} #{WORD}") for n in range(5)])
    keep_vocabulary_fresh(study)
    run_jobs()
    assert "lexicons_term" in find_traces()

    erase_ids(study, *"01234")

    assert find_traces() == []


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's vacuum bars no one.")
def test_people_can_write_while_a_purge_waits_for_a_long_export(monkeypatch):
    study, is_waiting = new_study(0), Event()

    def pause(seconds):
        is_waiting.set()
        time.sleep(seconds / 2)

    monkeypatch.setattr(database, "time", SimpleNamespace(sleep=pause))

    def purge():
        with closing(connection):
            database.purge_deleted()

    with ThreadPoolExecutor() as thread, closing(connection.copy()) as reader:
        reader.cursor().execute("BEGIN").execute("SELECT * FROM studies_study").fetchall()
        purging = thread.submit(purge)
        assert is_waiting.wait(10)
        assert Study.objects.filter(pk=study.pk).update(name="Renamed")
        assert not purging.done()
    purging.result()


def test_a_deletion_that_was_stopped_is_taken_up_again():
    study = new_study(3)
    cancel(start_deleting(study=study, typed_name="flood"))
    study.jobs.update(seen_at=timezone.now() - timedelta(hours=1))

    time_to_tidy.send(sender=None)
    run_jobs()

    assert not Study.objects.exists()


def test_a_deleted_study_leaves_no_trace_and_others_stay(study, researcher):
    other = new_study(3, slug="other")

    assert "Nothing is deleted" in researcher.submit("settings/delete/", typed_name="other").text
    researcher.submit("settings/delete/", typed_name="flood")
    assert researcher.page().status_code == 404
    run_jobs()

    assert find_traces() == []
    assert (list(Study.objects.all()), Tweet.objects.count()) == ([other], 3)
    assert [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()] == []


def test_copies_that_are_kept_are_folded_again_and_labelled():
    study = new_study(0)
    import_rows(study, [("a 1", "the dam"), ("2", "RT @a: the dam"), ("3", "RT @b: the dam")])
    lead = Person(study, "lead", "annotator", "researcher")
    held = lead.next()

    erase_on_page(lead, typed="a 1", keep_copies="on")
    run_jobs()

    assert lead.send("vote", held, "positive").status_code == 404
    assert [it["tweet"]["id"] for it in lead.drain(lambda _: "negative")] == ["2"]


def test_short_texts_are_not_cut_out_of_longer_ones():
    redactor = Redactor(["so sad", SECRET, f"{SECRET} and more"])

    assert redactor.redact(f"so sad: {SECRET} and more{SECRET}") == "so sad: [erased][erased]"


@pytest.mark.parametrize("pasted", ["you & me\r\nand the dam", "you &amp; me and the dam"])
def test_a_text_is_found_as_it_was_pasted_from_a_page(pasted):
    assert Redactor(["you &amp; me\nand the dam"]).redact(f"See {pasted}.") == "See [erased]."
