"""How imported labels and votes meet the queue."""

import pytest

from tests.support.team import exported, import_file, import_rows, new_study, run_jobs


@pytest.fixture
def study():
    study = new_study(0)
    import_rows(study, [("1", "first tweet")])
    return study


def get_outcome(study):
    (row,) = exported(study)
    return row["status"], row["label"]


def import_votes(study, *labels):
    rows = "".join(f"1,voter {index},{label}\n" for index, label in enumerate(labels))
    return import_file(study, f"id,who,vote\n{rows}", label_column="vote", annotator_column="who")


def import_label(study):
    return import_file(study, "id,label\n1,yes\n", "labels.csv", label_column="label")


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["yes", "unsure", "unsure"], None),
        (["no", "unsure"], None),
        (["yes", "yes", "no", "unsure"], None),
        (["unsure"], None),
        (["yes", "yes", "unsure"], 1),
        (["no", "no", "no", "yes", "unsure"], 0),
    ],
)
def test_imported_votes_need_more_than_half_of_all_votes(study, annotator, labels, expected):
    import_votes(study, *labels)

    assert get_outcome(study)[1] == expected
    assert (annotator.next() is None) == (expected is not None)


def test_an_imported_label_outweighs_unsure_votes(study):
    import_votes(study, "unsure", "unsure", "no")

    import_label(study)

    assert get_outcome(study) == ("imported", 1)


@pytest.mark.parametrize("is_skipped", [False, True])
def test_a_label_settles_a_tweet_that_was_only_handed_out(study, annotator, colleague, is_skipped):
    assignment = annotator.next()
    if is_skipped:
        annotator.send("skip", assignment)

    origin = import_label(study)

    assert (get_outcome(study), origin.notices) == (("imported", 1), [])
    assert (annotator.next(), colleague.next()) == (None, None)


def test_a_late_vote_on_a_tweet_that_an_import_settled_is_refused(study, annotator):
    assignment = annotator.next()
    import_label(study)

    response = annotator.send("vote", assignment, "negative")

    assert response.status_code == 404
    assert "has left the queue" in response.json()["detail"]


def test_tied_votes_leave_a_handed_out_tweet_with_its_annotator(study, annotator):
    assignment = annotator.next()

    import_votes(study, "yes", "no")

    assert annotator.next() == assignment


def test_an_import_says_which_labels_the_teams_votes_override(study, annotator):
    annotator.vote("negative")

    (notice,) = import_label(study).notices

    assert get_outcome(study) == ("agreed", 0)
    assert "1 of these tweets" in notice


@pytest.mark.django_db(transaction=True)
def test_withdrawing_the_label_returns_the_tweet_to_the_queue(study, annotator, researcher):
    annotator.next()
    origin = import_label(study)

    researcher.submit(f"imports/{origin.pk}/withdraw/")
    run_jobs()

    assert annotator.next()["tweet"]["id"] == "1"
