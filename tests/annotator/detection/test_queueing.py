import pytest

from annotator.screening.services import configure_screening, withdraw_import
from tests.support.detecting import score
from tests.support.files import delimited
from tests.support.samples import tweets
from tests.support.team import import_file, run_jobs

ROWS = list(tweets(4, positive_every=1, seed=1))


@pytest.fixture
def scoring(study, researcher):
    """Four flagged tweets."""
    return score(researcher, ROWS, detector="words")


def send_to_queue(researcher, scoring):
    researcher.submit(f"detect/{scoring.pk}/", count=10)
    run_jobs()
    return researcher.page(f"detect/{scoring.pk}/").text


def import_first_label(study):
    import_file(study, delimited([("id", "text", "label"), (*ROWS[0], 1)]), label_column="label")


def test_page_counts_queued_tweets(researcher, scoring):
    assert "Queued 4 of 4 flagged tweets." in send_to_queue(researcher, scoring)


def test_page_reports_no_result_before_the_job_runs(researcher, scoring):
    page = researcher.submit(f"detect/{scoring.pk}/", count=10)

    assert "Waiting for its turn" in page.text
    assert "Queued" not in page.text


def test_labelled_tweet_is_not_counted_as_queued(study, researcher, annotator, scoring):
    import_first_label(study)

    page = send_to_queue(researcher, scoring)

    assert "Queued 3 of 4 flagged tweets. Not queued: 1 already labelled or handed out." in page
    assert len(annotator.drain(lambda _: "positive")) == 3


def test_filtered_tweets_are_not_counted_as_queued(study, researcher, annotator):
    english = [("a", "blame them all for the water that came into our houses last night")]
    scoring = score(researcher, english, detector="words", level="0.01%")
    configure_screening(study=study, languages=["es"])

    page = send_to_queue(researcher, scoring)

    assert "Queued 0 of 1 flagged tweets. Not queued: 1 set aside by the funnel." in page
    assert annotator.next() is None


def test_copy_is_not_counted_as_queued(study, researcher):
    scoring = score(researcher, [ROWS[0], ("copy", ROWS[0][1])], detector="words")

    assert "Not queued: 1 folded into another flagged tweet." in send_to_queue(researcher, scoring)


def test_api_reports_the_counts(study, researcher, scoring):
    import_first_label(study)
    path = f"studies/{study.slug}/scorings/{scoring.pk}/"

    import_id = researcher.post(f"{path}queue/").json()["id"]
    run_jobs()

    expected = {"queued": 3, "started": 1, "filtered": 0, "duplicates": 0, "rejected": 0}
    assert researcher.api.get(f"/api/v1/{path}").json()["queue_result"] == expected
    assert study.imports.get(pk=import_id).notices[-1].startswith("Queued 3 of 4")


def test_withdrawn_import_is_not_reported_as_queued(study, researcher, scoring):
    send_to_queue(researcher, scoring)

    withdraw_import(study.imports.get(is_flagged=True))

    assert "no longer in the queue" in researcher.page(f"detect/{scoring.pk}/").text
