import pytest

from annotator.accounts.models import Comfort
from annotator.labeling.drawing import publish_suggestions
from annotator.reports.finds import finds
from annotator.reports.samples import audit_sample
from tests.support.team import exported, new_study


@pytest.fixture
def study():
    return new_study(150, review="none")


def hand(person, **body):
    return person.post("studies/flood/assignments/hand/", round=1, **body).json()


def test_a_hand_is_the_next_three_in_order(annotator):
    first, second, third = hand(annotator)["assignments"]

    assert (annotator.next(), annotator.next(ahead=True)) == (first, second)
    assert annotator.send("vote", first, "negative").json()["next"] == second
    assert hand(annotator)["assignments"][:2] == [second, third]


@pytest.mark.parametrize("limit", ["daily_tweets", "daily_positives"])
def test_at_a_limit_the_tweets_in_hand_go_to_others(annotator, colleague, limit):
    Comfort.objects.filter(user=annotator.user).update(**{limit: 2})
    for _ in range(2):
        annotator.send("vote", hand(annotator)["assignments"][0], "positive")
    held = annotator.next()["tweet"]

    assert hand(annotator)["assignments"] == []
    assert held in [it["tweet"] for it in hand(colleague)["assignments"]]
    assert hand(annotator, since="2999-01-01T00:00Z")["assignments"]


def test_a_lighter_mix_avoids_the_models_picks_and_disturbs_no_estimate(study, annotator):
    tweets = study.imports.get().tweets
    worst = tweets.filter(text__startswith="blame").values_list("pk", flat=True)
    suggestion = {"probability": 0.9, "label": "positive", "reasons": []}
    publish_suggestions(study=study, ranked=[(pk, suggestion) for pk in worst], are_draws=True)

    annotator.post("studies/flood/lighter-mix/", is_on=True)
    texts = [annotator.vote("negative")["tweet"]["text"] for _ in range(30)]

    light = study.cases.filter(is_draw=False).exclude(status="unlabelled")
    assert sum(text.startswith("blame") for text in texts) < 12
    assert not light.filter(pk__in=worst).exists()
    assert len(finds(study).draws) == 30 - light.count() < 15
    up_to_the_cursor = tweets.filter(random_key__lte=study.imports.get().sampled_to)
    assert len(audit_sample(study).ids) == up_to_the_cursor.count() < 10


def test_a_stale_repeat_does_not_undo_a_later_correction(study, annotator):
    assignment = annotator.next()
    answers = [("vote", "positive"), ("correction", "negative"), ("correction", "unsure")]

    for number in (0, 1, 2, 0, 1):
        action, label = answers[number]
        assert annotator.send(action, assignment, label, request_id=str(number)).status_code == 200

    assert [vote["label"] for vote in exported(study, everything=False)[0]["votes"]] == ["unsure"]


def test_a_lighter_mix_tweet_is_not_exported_as_picked_by_the_model(study, annotator):
    annotator.post("studies/flood/lighter-mix/", is_on=True)
    for _ in range(10):
        annotator.vote("negative")

    picks = {row["picked_by"] for row in exported(study, everything=False)}

    assert picks - {"random"} == {"lighter_mix"}
