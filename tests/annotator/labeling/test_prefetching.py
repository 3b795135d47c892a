"""Only a tweet that a member has been shown bars them from its other round."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from annotator.accounts.models import Comfort
from annotator.labeling.models import Assignment, Vote
from tests.support.team import Person, exported, let_leases_lapse, new_study


@pytest.fixture
def study():
    return new_study(3, review_negatives=0)


@pytest.fixture
def first(study):
    return Person(study, "first", "annotator", "reviewer")


@pytest.fixture
def second(study):
    return Person(study, "second", "annotator", "reviewer")


def prefetch(person, **body):
    return person.post("studies/flood/assignments/hand/", round=1, **body).json()


def get_tweet_ids(assignments):
    return {assignment["tweet"]["id"] for assignment in assignments}


def review_after_colleague(person, colleague):
    """Let `colleague` say yes to what `person` left, and return the ids that `person` reviews."""
    let_leases_lapse()
    colleague.drain(lambda _: "positive")
    return get_tweet_ids(person.drain(lambda _: "positive", round=2))


def test_prefetched_tweets_can_be_reviewed(first, second):
    _, *prefetched = prefetch(first)["assignments"]

    assert review_after_colleague(first, second) == get_tweet_ids(prefetched)


def test_only_the_displayed_tweet_is_stuck(first, second, expert):
    displayed, *_ = prefetch(first)["assignments"]

    review_after_colleague(first, second)

    assert get_tweet_ids(expert.listed("stuck")) == get_tweet_ids([displayed])


def test_a_tweet_taken_ahead_can_be_reviewed(first, second):
    current, ahead = first.next(), first.next(ahead=True)

    reviewed = review_after_colleague(first, second)

    assert (ahead["tweet"]["id"] in reviewed, current["tweet"]["id"] in reviewed) == (True, False)


def test_the_next_assignment_of_a_vote_counts_as_displayed(first, second):
    current, _, last = prefetch(first)["assignments"]
    first.send("vote", current, "negative")

    assert review_after_colleague(first, second) == get_tweet_ids([last])


def test_a_vote_can_name_the_assignment_that_is_displayed_next(first, second):
    current, unseen, last = prefetch(first)["assignments"]
    first.send("vote", current, "negative", take_next=False, displayed=last["id"])

    assert review_after_colleague(first, second) == get_tweet_ids([unseen])


def test_a_member_cannot_mark_someone_elses_assignment_as_displayed(first, second):
    _, prefetched, _ = prefetch(first)["assignments"]

    prefetch(second, displayed=prefetched["id"])

    assert Assignment.objects.get(pk=prefetched["id"]).is_prefetched


def test_a_late_first_round_vote_is_never_stored_as_the_review(study, first, second):
    _, prefetched, _ = prefetch(first)["assignments"]
    review_after_colleague(first, second)

    response = first.send("vote", prefetched, "negative")

    (row,) = (row for row in exported(study) if row["id"] == prefetched["tweet"]["id"])
    assert response.status_code == 404
    assert [vote["label"] for vote in row["votes"]] == ["positive", "positive"]


def test_a_prefetched_negative_can_be_a_decoy():
    study = new_study(3, slug="flood-2", review_negatives=0.5)
    person, colleague = (Person(study, name, "annotator", "reviewer") for name in ("one", "two"))
    _, positive, negative = person.post("studies/flood-2/assignments/hand/", round=1).json()[
        "assignments"
    ]
    let_leases_lapse()
    colleague.drain(lambda text: "positive" if text == positive["tweet"]["text"] else "negative")

    reviewed = person.drain(lambda _: "negative", round=2)

    assert get_tweet_ids(reviewed) == get_tweet_ids([positive, negative])


def test_a_correction_on_your_votes_leases_no_tweet(study, annotator):
    assignment = annotator.next()
    annotator.send("vote", assignment, "negative", take_next=False)

    annotator.submit("votes/", assignment=assignment["id"], label="unsure")

    assert (study.cases.count(), annotator.member.leases.count()) == (1, 0)


def test_correcting_an_old_vote_uses_none_of_todays_limits(annotator):
    Comfort.objects.filter(user=annotator.user).update(daily_tweets=2, daily_positives=1)
    assignment = annotator.vote("negative")
    Vote.objects.update(created_at=F("created_at") - timedelta(days=2))

    annotator.send("correction", assignment, "positive")

    assert prefetch(annotator)["left_today"] == {"tweets": 2, "positives": 1}


def test_correcting_todays_vote_counts_it_once(annotator):
    Comfort.objects.filter(user=annotator.user).update(daily_tweets=3, daily_positives=2)
    midnight = timezone.now() - timedelta(hours=1)

    annotator.send("correction", annotator.vote("negative"), "positive")

    assert prefetch(annotator, since=midnight)["left_today"] == {"tweets": 2, "positives": 1}
