"""The migrations that repair what 0.1.0 stored wrongly about picks, labels and examples."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from annotator.corpus.models import Import, ImportedVote
from annotator.labeling.models import Case, Ruling
from annotator.studies.selectors import current_codebook
from tests.support.team import exported, import_file, import_rows, new_study

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def study():
    study = new_study(0, codebook="blank", review="none")
    import_rows(study, [("1", "a tweet")])
    return study


def rerun_repairs():
    MigrationExecutor(connection).migrate([("corpus", "0002_erasure_fingerprints")])
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())


@pytest.mark.parametrize(("is_flagged", "expected"), [(False, "lighter_mix"), (True, "model")])
def test_a_lighter_mix_pick_is_told_from_a_flagged_tweet(study, annotator, is_flagged, expected):
    annotator.vote("negative")
    Case.objects.update(picked_by="model", is_draw=False)
    Import.objects.update(is_flagged=is_flagged)

    rerun_repairs()

    assert [row["picked_by"] for row in exported(study)] == [expected]


def test_a_label_that_an_unanswered_assignment_hid_counts(study, annotator):
    annotator.next()
    tweet, origin = Case.objects.get().tweet, study.imports.get()
    ImportedVote.objects.create(origin=origin, tweet=tweet, round=1, value=1, is_repeat=False)

    rerun_repairs()

    assert [(row["status"], row["label"]) for row in exported(study)] == [("imported", 1)]


def test_a_tweet_that_unsure_votes_unsettle_returns_to_the_queue(study, annotator):
    import_file(study, "id,a,b,c\n1,yes,unsure,unsure\n", vote_columns=["a", "b", "c"])
    Import.objects.update(sampled_to=1)

    rerun_repairs()

    assert annotator.next()["tweet"]["id"] == "1"


def test_an_example_gets_the_answer_of_its_corrected_ruling(study, annotator, expert):
    annotator.vote("unsure")
    ruling = expert.rule(expert.listed()[0], "positive").json()
    expert.post(f"studies/flood/rulings/{ruling['id']}/promote/", use="codebook")
    correction = Ruling.objects.get()
    Ruling.objects.update(is_superseded=True)
    correction.pk, correction.label, correction.reason = None, "negative", "New reason."
    correction.save()

    rerun_repairs()

    study.refresh_from_db()
    assert study.codebook_version == 3
    assert current_codebook(study).examples == [
        {"text": "a tweet", "label": "negative", "why": "New reason."}
    ]


def test_an_annotator_stored_under_two_spellings_counts_once(study):
    import_file(study, "id,Anna,other,Ben\n1,yes,yes,no\n", vote_columns=["Anna", "other", "Ben"])
    ImportedVote.objects.filter(annotator="other").update(annotator="anna")

    rerun_repairs()

    (row,) = exported(study)
    assert (row["label"], [vote["annotator"] for vote in row["votes"]]) == (None, ["Anna", "Ben"])
