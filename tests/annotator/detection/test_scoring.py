import io

import pytest
from django.core.files.storage import default_storage

from annotator.detection.models import DetectorVersion
from annotator.detection.services import drop_old_weights, request_detector
from annotator.reports.prevalence import audit
from annotator.screening.services import withdraw_import
from annotator.studies.services import configure_study
from modeling import detection
from tests.support.detecting import results, score, upload
from tests.support.files import WRITERS
from tests.support.samples import truth, tweets
from tests.support.team import (
    Person,
    exported,
    import_file,
    import_rows,
    new_study,
    run_jobs,
    suggest_all,
)

NEW = list(tweets(20, seed=1))


def send_flagged(researcher, rows):
    scoring = score(researcher, rows)
    researcher.submit(f"detect/{scoring.pk}/", count=10)
    run_jobs()
    scoring.refresh_from_db()
    return scoring


def test_every_format_scores_alike_and_as_the_downloaded_model_does(researcher):
    scorings = [score(researcher, NEW, given_as=suffix) for suffix in WRITERS]
    first, *others = (results(researcher, scoring) for scoring in scorings)
    model = detection.load(io.BytesIO(researcher.page("detect/versions/1/?model").getvalue()))

    assert [row["label"] for row in first] == [1, 0, 0, 0, 0] * 4
    assert all(other == first for other in others)
    assert first == [{"id": id, "text": text} | model.score([text])[0] for id, text in NEW]
    assert not any(default_storage.exists(it.files[0]["stored_as"]) for it in scorings)
    assert len(exported(researcher.study)) == 100


def test_a_version_is_made_only_when_the_labels_have_changed(study, researcher, annotator):
    import_rows(study, tweets(3, seed=2))
    versions = [score(researcher, NEW).detector.version for _ in range(2)]
    annotator.vote("negative")
    versions += [score(researcher, NEW, **it).detector.version for it in ({}, {"detector": 1})]

    assert versions == [1, 1, 2, 1]
    assert DetectorVersion.objects.get(version=2).card["negatives"] == 81


def test_an_old_version_keeps_its_card(study, researcher):
    stored_as = score(researcher, NEW).detector.stored_as
    drop_old_weights(study, keep=0)

    assert not default_storage.exists(stored_as)
    assert "20 yes and 80 no" in researcher.page("detect/versions/1/").text
    assert researcher.page("detect/versions/1/?model").status_code == 409


def test_a_wanted_recall_sets_the_threshold(researcher):
    scoring = score(researcher, NEW, measure="recall", level=50)

    assert scoring.expected["recall"]["value"] == 0.5
    assert scoring.expected["threshold"] > 0.5
    assert scoring.flagged < 4


def test_figures_from_model_picks_say_so(study, researcher, annotator):
    import_rows(study, tweets(200, seed=2))
    suggest_all(study)
    annotator.vote("positive")

    card = score(researcher, NEW).detector.card

    assert (card["random_sample"]["tweets"], card["basis"]) == (0, "On model-picked tweets")
    assert "no figure here speaks for the corpus" in researcher.page("detect/versions/1/").text


def test_bad_rows_are_named_and_the_rest_scored(researcher):
    scoring = score(researcher, [*NEW[:2], ("7", " "), NEW[0]])

    assert (scoring.scored, scoring.rejected) == (3, 1)
    assert "line 4: The text is empty." in researcher.page(f"detect/{scoring.pk}/").text


@pytest.mark.parametrize(
    ("choices", "why"),
    [({"text_column": "body"}, "no column"), ({"level": 0}, "above 0"), ({"detector": 9}, "valid")],
)
def test_bad_choices_are_refused_at_once(researcher, choices, why):
    assert why in upload(researcher, NEW, **choices).text
    assert not researcher.study.scorings.exists()


def test_without_both_labels_it_says_what_is_lacking():
    researcher = Person(new_study(3, slug="other"), "lead", "researcher")

    assert "has 0 yes and 0 no" in upload(researcher, NEW).text


def test_without_its_encoder_a_detector_goes_by_words_and_says_so(researcher, settings):
    settings.ENCODERS = ["/no/such/folder"]

    scoring = score(researcher, NEW)

    assert scoring.flagged == 4
    assert "Embeddings are left out" in researcher.page(f"detect/{scoring.pk}/").text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("order", ["model", "random"])
def test_flagged_tweets_come_first_and_stay_out_of_the_audit(study, researcher, annotator, order):
    configure_study(study=study, order=order)
    import_rows(study, [*tweets(9, seed=2, positive_every=100), NEW[0]])
    send_flagged(researcher, NEW)

    served = [it["tweet"]["id"] for it in annotator.drain(truth)]

    flagged = [id for id, _ in NEW[::5]]
    assert (sorted(served[:4]), len(served)) == (flagged, 13)
    assert {row["picked_by"] for row in exported(study) if row["id"] in flagged} == {"model"}
    assert audit(study).sampled == 110


def test_a_later_import_of_the_whole_file_has_its_flagged_tweets_in_its_sample(study, researcher):
    send_flagged(researcher, NEW)

    whole = import_rows(study, [*NEW[1:], ("copy", f"RT @a: {NEW[0][1]}")])

    assert whole.tweets.filter(set_aside="").count() == 20


def test_the_api_scores_texts_as_a_file_is_scored(researcher):
    texts = [text for _, text in NEW]
    assert researcher.post("studies/flood/score/", texts=texts).status_code == 409
    rows = results(researcher, score(researcher, NEW, measure="precision", level=90))

    answer = researcher.post("studies/flood/score/", texts=texts, precision=0.9).json()

    assert [
        {"id": id, "text": text} | it for (id, text), it in zip(NEW, answer["results"], strict=True)
    ] == rows
    both = researcher.post("studies/flood/score/", texts=texts, precision=0.9, recall=0.9)
    assert "only one of them" in both.json()["detail"]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet"])
def test_scores_import_with_their_ids_and_texts(researcher, suffix):
    rows = [("007", "=1+1 blame"), (NEW[0][0], "'@all help")]
    scoring, other = score(researcher, rows, suffix=suffix), new_study(0, slug="other")

    import_file(other, researcher.page(f"detect/{scoring.pk}/?download").getvalue(), f"a{suffix}")

    assert [(row["id"], row["text"]) for row in exported(other)] == rows


def test_with_no_level_it_flags_from_the_detectors_own_threshold(researcher):
    own, given = score(researcher, NEW), score(researcher, NEW, measure="recall", level=50)

    assert own.expected == own.detector.card["default"] != given.expected
    assert "Give the level of recall" in upload(researcher, NEW, measure="recall").text


def test_a_detector_from_a_handful_of_labels_says_that_it_is_guessing():
    researcher = Person(new_study(0, slug="other"), "lead", "researcher")
    import_file(researcher.study, "text,label\nblame them,1\nsoup,0\n", label_column="label")

    scoring = score(researcher, NEW)

    assert scoring.detector.card["trouble"]
    assert scoring.detector.card["trouble"] in researcher.page(f"detect/{scoring.pk}/").text


def test_labels_that_leave_an_import_out_are_not_called_a_random_sample():
    lead = Person(new_study(10, slug="other", review="none"), "lead", "annotator", "researcher")
    lead.drain(truth)
    import_rows(lead.study, tweets(10, seed=2))

    card = score(lead, NEW).detector.card

    assert "random sample" not in card["basis"]
    assert "10 tweets, 2 of them yes" in lead.page("detect/versions/1/").text


def test_a_version_that_a_scoring_waits_for_is_not_given_away(study, researcher):
    for _ in range(2):
        upload(researcher, NEW, detector="words")
    first, second = study.scorings.order_by("pk")
    researcher.submit(f"detect/{first.pk}/", delete="")

    assert "cancelled" not in researcher.page("detect/").text
    assert request_detector(study=study, embeddings=True).version == 2
    run_jobs()
    second.refresh_from_db()
    assert (second.scored, second.detector.wants_embeddings) == (20, False)


@pytest.mark.django_db(transaction=True)
def test_withdrawing_flagged_tweets_unflags_those_that_the_study_had(study, researcher):
    import_rows(study, NEW[:6])
    first, _ = send_flagged(researcher, NEW), send_flagged(researcher, NEW[:1])

    withdraw_import(first.queued)
    run_jobs()

    assert [it.tweet.source_id for it in study.flags.all()] == [NEW[0][0]]


@pytest.mark.django_db(transaction=True)
def test_a_withdrawn_imports_tweet_goes_to_an_import_that_is_sampled(study, researcher):
    first = import_rows(study, NEW)
    send_flagged(researcher, NEW)
    whole = import_rows(study, NEW)

    withdraw_import(first)
    run_jobs()

    assert whole.tweets.count() == 20


def test_flagged_tweets_that_cannot_join_the_study_are_told(study, researcher):
    import_rows(study, [(NEW[0][0], "Another text.")])

    scoring = send_flagged(researcher, NEW)

    assert "is in use, with a different text" in researcher.page(f"detect/{scoring.pk}/").text


def test_imported_labels_are_not_called_a_random_sample():
    study = new_study(0)
    rows = [(text, int(truth(text) == "positive")) for _, text in tweets(60)]
    import_file(study, WRITERS[".csv"]([("text", "label"), *rows]), label_column="label")
    lead = Person(study, "only", "researcher", "annotator")

    scoring = score(lead, NEW)

    pages = [f"detect/{scoring.pk}/", "detect/versions/1/", "progress/"]
    for text in (lead.page(it).text for it in pages):
        assert "however those were chosen" in text
        assert "random sample" not in text
    assert "They brought 60 labels" in lead.page("imports/").text
    assert "Label tweets" not in lead.page("imports/").text
