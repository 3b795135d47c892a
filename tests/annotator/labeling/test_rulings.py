import pytest

from annotator.core.errors import NotFound
from annotator.corpus.discarding import delete_tweets
from annotator.labeling.items import promote
from annotator.labeling.models import Opinion
from annotator.labeling.opinions import publish_opinions
from annotator.labeling.rulings import correct_ruling, rule
from annotator.studies.services import configure_study
from tests.support.team import Person, exported, new_study


@pytest.fixture
def dispute(annotator, reviewer, expert):
    annotator.vote("positive", note="It generalises.")
    reviewer.vote("negative", round=2)
    (dispute,) = expert.listed()
    return dispute


def test_an_expert_sees_every_vote_and_note(dispute):
    assert [(v["annotator"], v["round"], v["label"], v["note"]) for v in dispute["votes"]] == [
        ("annotator", 1, "positive", "It generalises."),
        ("reviewer", 2, "negative", ""),
    ]


def test_a_ruling_is_stored_once_and_changes_only_by_correction(study, expert, dispute):
    ruling = expert.rule(dispute, "positive").json()
    correction = f"rulings/{ruling['id']}/correction/"

    assert expert.rule(dispute, "positive").json() == ruling
    assert expert.rule(dispute, "negative").status_code == 409
    assert expert.rule(dispute, "positive", reason="Another.").status_code == 409
    assert expert.post(correction, label="negative", reason="Misread.").status_code == 200
    assert expert.post(correction, label="positive", reason="Stale.").status_code == 409
    (row,) = exported(study)
    assert (row["status"], row["label"]) == ("ruled", 0)
    assert [(r["label"], r["is_superseded"]) for r in row["rulings"]] == [
        ("positive", True),
        ("negative", False),
    ]


def test_only_an_expert_of_the_study_rules(dispute, annotator, researcher, expert):
    outsider = Person(new_study(slug="other"), "outsider", "expert")

    assert annotator.rule(dispute, "positive").status_code == 403
    assert researcher.rule(dispute, "positive").status_code == 403
    assert outsider.rule(dispute, "positive").status_code == 404
    assert expert.rule(dispute, "unsure").status_code == 400
    assert expert.rule(dispute, "positive", reason=" ").status_code == 400


def test_a_dispute_that_a_correction_ended_needs_no_ruling(annotator, expert):
    assignment = annotator.vote("unsure")
    (dispute,) = expert.listed()
    annotator.send("correction", assignment, "negative")

    assert expert.rule(dispute, "positive").status_code == 409


def test_disputes_come_in_pages_that_rulings_do_not_shift():
    study = new_study(101)
    person = Person(study, "alone", "annotator", "expert")
    person.drain(lambda _: "unsure")

    first = person.api.get("/api/v1/studies/flood/disputes/").json()
    person.rule(first["results"][0], "positive")
    second = person.api.get(first["next"]).json()

    assert len({dispute["id"] for dispute in first["results"] + second["results"]}) == 101
    assert second["next"] is None


@pytest.mark.parametrize(
    ("roles", "overlap", "action", "reason"),
    [
        (["annotator"], 0, "vote", "no reviewer"),
        (["annotator", "reviewer"], 0, "vote", "Every reviewer has had it"),
        (["annotator"], 1, "vote", "another annotator"),
        (["annotator"], 0, "skip", "skipped it"),
    ],
)
def test_a_stuck_tweet_is_listed_until_a_new_member_frees_it(
    study, researcher, roles, overlap, action, reason
):
    configure_study(study=study, overlap=overlap)
    person = Person(study, "alone", *roles)
    person.send(action, person.next(), "positive")

    (stuck,) = researcher.listed("stuck")
    assert reason in stuck["reason"]
    assert reason in researcher.page("stuck/").text
    assert researcher.listed() == []

    newcomer = Person(study, "newcomer", "annotator", "reviewer")
    assert researcher.listed("stuck") == []
    assert newcomer.next(1) or newcomer.next(2)


def test_an_expert_may_rule_on_a_stuck_tweet_that_they_voted_on(study):
    person = Person(study, "alone", "annotator", "reviewer", "expert")
    person.vote("positive")

    assert person.rule(person.listed("stuck")[0], "positive").json()["expert_voted"]
    assert person.listed("stuck") == []
    assert Person(study, "newcomer", "reviewer").next(2) is None


def test_ids_and_cursors_that_cannot_exist_are_refused(expert):
    huge = "9" * 30

    assert expert.rule({"id": huge}, "positive").status_code == 404
    assert expert.post(f"rulings/{huge}/correction/").status_code == 404
    assert expert.send("vote", {"id": huge}, "positive").status_code == 404
    assert expert.api.get("/api/v1/studies/flood/disputes/?cursor=cD1hYmM=").status_code == 400


def test_a_tweet_that_is_erased_during_the_wait_for_the_lock_is_not_found(study, expert, dispute):
    case = study.cases.get()
    verdict = {"expert": expert.member, "label": "positive", "reason": "It blames."}
    ruling = rule(case=case, **verdict)

    delete_tweets([case.pk])

    for act in (
        lambda: rule(case=case, **verdict),
        lambda: correct_ruling(ruling=ruling, **verdict),
        lambda: promote(expert=expert.member, ruling=ruling, use="check"),
    ):
        with pytest.raises(NotFound):
            act()
    opinions = [Opinion(case_id=case.pk, content={})]
    publish_opinions(study=study, opinions=opinions, replace_doubts=False)
    assert not Opinion.objects.exists()


def test_a_note_on_an_agreed_tweet_reaches_the_expert(annotator, expert):
    annotator.vote("negative", note="Is this a dog whistle?")

    (noted,) = expert.listed("noted")

    assert noted["votes"][0]["note"] == "Is this a dog whistle?"
    assert "Is this a dog whistle?" in expert.page("noted/").text


def test_an_expert_can_rule_on_an_agreed_tweet_with_a_note(annotator, expert):
    annotator.vote("negative", note="Is this a dog whistle?")

    response = expert.rule(expert.listed("noted")[0], "positive")

    assert (response.status_code, expert.listed("noted")) == (200, [])


def test_a_note_is_not_listed_before_the_blind_review(annotator, reviewer, expert):
    annotator.vote("positive", note="Borderline.")
    assert expert.listed("noted") == []

    reviewer.vote("positive", round=2)

    assert len(expert.listed("noted")) == 1


def test_a_note_that_a_correction_removed_is_not_listed(annotator, expert):
    annotator.send("correction", annotator.vote("negative", note="Oops."), "negative", note="")

    assert expert.listed("noted") == []
