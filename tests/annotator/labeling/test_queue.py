import random
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.labeling.drawing import start_case
from annotator.studies.services import configure_study
from tests.support.samples import truth, tweets
from tests.support.team import (
    Person,
    exported,
    import_rows,
    let_leases_lapse,
    new_study,
    suggest_all,
)


def test_asking_again_gives_the_same_assignment_and_ahead_the_one_after():
    annotator = Person(new_study(5), "annotator", "annotator")

    current, ahead = annotator.next(), annotator.next(ahead=True)

    assert current["tweet"] != ahead["tweet"]
    assert (annotator.next(), annotator.next(ahead=True)) == (current, ahead)
    assert annotator.send("vote", current, "negative").json()["next"] == ahead


def test_an_empty_queue_answers_204(annotator):
    annotator.vote("negative")

    assert annotator.ask().status_code == 204


def test_a_second_vote_that_is_owed_comes_before_new_tweets():
    study = new_study(30, overlap=1)
    first, second = (Person(study, name, "annotator") for name in ("first", "second"))

    voted = first.vote("positive")

    assert second.next()["tweet"] in (voted["tweet"], first.next()["tweet"])


def test_a_skipped_tweet_goes_to_someone_else(annotator, colleague):
    skipped = annotator.next()
    assert colleague.next() is None

    assert annotator.send("skip", skipped).json() == {"next": None}
    assert colleague.next()["tweet"] == skipped["tweet"]


@pytest.mark.parametrize("absence", [lambda _: let_leases_lapse(), Person.leave])
def test_an_absent_annotator_holds_nothing(annotator, colleague, absence):
    held = annotator.next()

    absence(annotator)

    assert colleague.next()["tweet"] == held["tweet"]


def test_an_annotator_who_comes_back_holds_their_tweet_again(annotator, colleague):
    held = annotator.next()
    let_leases_lapse()

    assert annotator.next() == held
    assert colleague.next() is None


def test_a_fifth_of_round_two_is_negatives_which_stay_agreed():
    study = new_study(100)
    Person(study, "annotator", "annotator").drain(truth)
    reviewer = Person(study, "reviewer", "reviewer")

    reviewer.next(2)
    statuses = Counter(row["status"] for row in exported(study))
    order = [truth(assignment["tweet"]["text"]) for assignment in reviewer.drain(truth, round=2)]

    assert statuses == {"agreed": 80, "pending": 20}
    assert Counter(order) == {"positive": 20, "negative": 5}
    assert order not in (sorted(order), sorted(order, reverse=True))


def test_a_negative_that_no_one_can_review_is_not_stuck():
    study = new_study(2, review_negatives=0.5)
    annotator, reviewer, expert = (
        Person(study, it, it) for it in ("annotator", "reviewer", "expert")
    )
    positive, _ = annotator.vote("positive"), annotator.vote("negative")
    assert reviewer.next(2, ahead=True)

    reviewer.leave()

    assert [it["tweet"] for it in expert.listed("stuck")] == [positive["tweet"]]


def test_two_people_review_each_other_and_never_themselves():
    study = new_study(10, review="all")
    pair = [Person(study, name, "annotator", "reviewer") for name in ("first", "second")]
    pair[1].vote("negative")
    for round in (1, 2):
        for person in pair:
            person.drain(truth, round)

    voters = [{vote["annotator"] for vote in row["votes"]} for row in exported(study)]
    assert voters == [{"first", "second"}] * 10


def test_new_settings_apply_to_tweets_not_yet_started():
    study = new_study(2)
    annotator = Person(study, "annotator", "annotator")
    started = annotator.next()

    configure_study(study=study, review="none")
    annotator.drain(lambda _: "positive")

    statuses = {row["id"] == started["tweet"]["id"]: row["status"] for row in exported(study)}
    assert statuses == {True: "pending", False: "agreed"}


def test_draws_are_blind_in_the_protocols_shares():
    study = new_study(3000, overlap=0.1, audit=0.1)
    suggest_all(study)

    cases = [start_case(study) for _ in range(1000)]

    def share(subset, of=cases):
        return sum(map(subset, of)) / len(of)

    showable = [case for case in cases if case.picked_by == "model" and not case.is_overlap]
    assert share(lambda case: case.picked_by == "random") == pytest.approx(0.1, abs=0.03)
    assert share(lambda case: case.is_overlap) == pytest.approx(0.1, abs=0.03)
    assert share(lambda case: case.is_blind, of=showable) == pytest.approx(0.2, abs=0.04)
    assert all(case.is_blind for case in cases if case not in showable)


def test_every_tweet_up_to_an_imports_audit_cursor_is_started():
    study = new_study(300, audit=0.3)
    import_rows(study, tweets(300, seed=1))
    suggest_all(study)

    for _ in range(200):
        start_case(study)

    for origin in study.imports.all():
        sample = origin.tweets.filter(random_key__lte=origin.sampled_to)
        assert sample.count() > 15
        assert not sample.filter(case=None).exists()


def test_a_vote_takes_as_many_queries_in_a_large_study_as_in_a_small_one():
    def queries(size):
        annotator = Person(new_study(size, slug=f"of-{size}"), "annotator", "annotator")
        assignment = annotator.next()
        random.seed(1)
        with CaptureQueriesContext(connection) as captured:
            assert annotator.send("vote", assignment, "negative").json()["next"]
        return len(captured)

    assert queries(100) == queries(100_000)


def test_each_of_two_reviewers_gets_their_share_of_negatives():
    study = new_study(80)
    pair = [Person(study, name, "annotator", "reviewer") for name in ("first", "second")]
    for person in pair * 40:
        person.vote(truth(person.next()["tweet"]["text"]))

    for person in pair:
        kinds = Counter(truth(done["tweet"]["text"]) for done in person.drain(truth, round=2))
        assert kinds["negative"] == round(kinds["positive"] / 4) > 0


def test_a_mistyped_round_is_not_taken_for_the_first(annotator):
    assert annotator.post("studies/flood/assignments/next/", rond=2).status_code == 400
