"""What one annotator meets while another's transaction is still open."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress

import pytest
from django.db import connection, transaction

from annotator.jobs.services import claim
from annotator.labeling.models import Flag
from annotator.labeling.queue import claim_next
from annotator.labeling.voting import Ballot, cast_vote
from annotator.learning.services import RETRAIN, request_retraining
from annotator.reports.samples import audited_tweets
from annotator.studies.services import configure_study
from tests.support.team import let_leases_lapse, new_study

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time"),
]


@pytest.fixture
def study(request):
    return new_study(getattr(request, "param", 1))


on_nine_tweets = pytest.mark.parametrize("study", [9], indirect=True)


class Failure(Exception):
    pass


def aside(threads, act):
    def run():
        try:
            return act()
        finally:
            connection.close()

    return threads.submit(run)


@contextmanager
def left_open(act, *, fails=False):
    """Gives what `act` returns, in a transaction that ends with the block."""
    results, has_acted, may_end = [], threading.Event(), threading.Event()

    def hold():
        with suppress(Failure), transaction.atomic():
            results.append(act())
            has_acted.set()
            may_end.wait(60)
            if fails:
                raise Failure

    with ThreadPoolExecutor(1) as thread:
        holding = aside(thread, hold)
        try:
            assert has_acted.wait(60)
            yield results[0]
        finally:
            may_end.set()
    holding.result()


def take(person):
    return claim_next(member=person.member, round=1)


def vote(assignment):
    return cast_vote(assignment=assignment, ballot=Ballot("negative")).next_assignment


@on_nine_tweets
def test_a_vote_does_not_wait_for_another(study, annotator, colleague):
    first, second = take(annotator), take(colleague)
    request_retraining(study_id=study.pk)

    with left_open(lambda: vote(first)) as theirs:
        mine = vote(second)

    assert len({it.case_id for it in (first, second, theirs, mine)}) == 4


@on_nine_tweets
def test_a_draw_that_fails_leaves_no_hole_in_the_audit_sample(study, annotator, colleague):
    with left_open(lambda: take(annotator), fails=True) as failed:
        later = take(colleague)

    assert later.case_id != failed.case_id
    assert not audited_tweets(study).exists()
    assert take(annotator).case_id == failed.case_id
    vote(later)
    assert audited_tweets(study).exclude(case=None).count() == audited_tweets(study).count() == 3


def test_the_last_tweet_goes_to_the_one_who_waited_if_the_first_fails(study, annotator, colleague):
    with ThreadPoolExecutor(1) as thread:
        with left_open(lambda: take(annotator), fails=True) as failed:
            waiting = aside(thread, lambda: take(colleague))
            assert wait([waiting], timeout=0.5).not_done
        assert waiting.result().case_id == failed.case_id


def test_two_who_draw_the_last_tweet_do_not_both_get_it(study, annotator, colleague):
    with ThreadPoolExecutor(1) as thread:
        with left_open(lambda: take(annotator)):
            waiting = aside(thread, lambda: take(colleague))
            assert wait([waiting], timeout=0.5).not_done
        assert waiting.result() is None


def test_retraining_starts_after_the_votes_that_asked_for_it(study, annotator):
    assignment = take(annotator)
    request_retraining(study_id=study.pk)
    job = study.jobs.get(task=RETRAIN, state="queued")

    with ThreadPoolExecutor(1) as thread:
        with left_open(lambda: vote(assignment)):
            claiming = aside(thread, lambda: claim(job_id=job.pk, worker="worker"))
            assert wait([claiming], timeout=0.5).not_done
        assert claiming.result() == job


def test_retraining_goes_by_the_settings_that_it_waited_for(study):
    request_retraining(study_id=study.pk)
    job = study.jobs.get(task=RETRAIN, state="queued")

    with ThreadPoolExecutor(1) as thread:
        with left_open(lambda: configure_study(study=study, order="uncertain")):
            claiming = aside(thread, lambda: claim(job_id=job.pk, worker="worker"))
            assert wait([claiming], timeout=0.5).not_done
        assert claiming.result().study.order == "uncertain"


@on_nine_tweets
def test_a_lapsed_lease_that_another_is_taking_is_not_dealt_again(study, annotator, colleague):
    lapsed = take(annotator)
    let_leases_lapse()

    with left_open(lambda: take(colleague)) as theirs:
        mine = take(annotator)

    assert theirs.case_id == lapsed.case_id != mine.case_id


@on_nine_tweets
def test_a_flagged_tweet_stays_first_if_its_draw_fails(study, annotator, colleague):
    flagged = study.imports.get().tweets.latest("random_key")
    Flag.objects.create(study=study, tweet=flagged)
    configure_study(study=study, has_flags=True, audit=0)

    with left_open(lambda: take(annotator), fails=True):
        take(colleague)

    assert take(annotator).case_id == flagged.pk
