import pytest

from annotator.labeling.items import add_item, change_item, retire_item
from annotator.reports.agreement import tweet_agreement
from annotator.reports.finds import finds
from annotator.reports.people import people
from annotator.studies.services import configure_study, edit_codebook, set_roles
from tests.support.team import Person, exported, new_study


@pytest.fixture
def study():
    return new_study(12, review="none")


def add(study, use, count):
    return [
        add_item(study=study, use=use, text=f"{use} {n}", label="positive", why="It blames them.")
        for n in range(count)
    ]


def test_checks_look_like_tweets_come_once_and_count_nowhere(study, annotator):
    add(study, "check", 3)
    configure_study(study=study, check_share=0.5)

    given = annotator.drain(lambda _: "positive")

    checks = [it for it in given if it["tweet"]["text"].startswith("check")]
    assert sorted(it["tweet"]["text"] for it in checks) == ["check 0", "check 1", "check 2"]
    assert len({(*it, *it["tweet"], len(it["tweet"]["id"]), it["suggestion"]) for it in given}) == 1
    assert len({it["tweet"]["id"] for it in given}) == 15
    assert annotator.send("correction", checks[0], "negative").status_code == 200
    assert [len(row["votes"]) + len(row["other_votes"]) for row in exported(study)] == [1] * 12
    assert (len(finds(study).draws), tweet_agreement(study)[0].pairs) == (12, [])
    assert people(study)[0][0].shares[1] == (2, 3)
    assert "check 1" in annotator.page("votes/").text


def test_a_check_keeps_its_turn_and_can_be_skipped(study, annotator):
    add(study, "check", 1)
    configure_study(study=study, check_share=1)

    check, after = annotator.next(), annotator.next(ahead=True)

    assert (check["tweet"]["text"], annotator.next()) == ("check 0", check)
    assert annotator.send("skip", check).json()["next"] == after


def test_an_exhausted_round_one_deals_no_check(study, annotator):
    annotator.drain(lambda _: "negative")
    add(study, "check", 1)
    configure_study(study=study, check_share=1)

    assert annotator.next() is None


def test_a_lighter_mix_has_no_check(study, annotator):
    add(study, "check", 1)
    configure_study(study=study, check_share=1, order="random")

    annotator.post("studies/flood/lighter-mix/", is_on=True)
    assert annotator.vote("negative")["tweet"]["text"] != "check 0"
    annotator.post("studies/flood/lighter-mix/", is_on=False)
    annotator.vote("negative")
    assert annotator.next()["tweet"]["text"] == "check 0"


def test_a_check_in_hand_gives_way_to_a_lighter_mix_as_tweets_do(study, annotator):
    add(study, "check", 1)
    configure_study(study=study, check_share=1)
    check = annotator.next()

    annotator.post("studies/flood/lighter-mix/", is_on=True)

    assert check["tweet"]["text"] == "check 0" != annotator.next()["tweet"]["text"]


def test_a_check_that_has_become_a_codebook_example_is_not_dealt(study, annotator):
    add(study, "check", 1)
    configure_study(study=study, check_share=1)
    example = {"text": "check 0", "label": "positive", "why": ""}

    edit_codebook(study=study, author=None, based_on=1, examples=[example])

    assert annotator.next()["tweet"]["text"] != "check 0"


@pytest.mark.parametrize("role", ["expert", "researcher"])
def test_those_who_can_read_the_answers_get_no_check(study, role):
    add(study, "check", 1)
    configure_study(study=study, check_share=1)

    assert Person(study, "lead", "annotator", role).next()["tweet"]["text"] != "check 0"


def test_edits_of_items_are_logged_without_their_text_or_answer(study):
    (item,) = add(study, "training", 1)
    for _ in range(2):
        change_item(item=item, label="negative")
        retire_item(item)

    logged = study.activity.filter(topic="settings").order_by("pk")
    assert list(logged.values_list("summary", "changes")) == [
        (f"{verb} training item {item.pk}", []) for verb in ("Added", "Edited", "Retired")
    ]


def test_an_empty_round_two_deals_no_check(study, annotator, reviewer):
    add(study, "check", 1)
    configure_study(study=study, check_share=1, review="positives")
    assert reviewer.next(round=2) is None

    annotator.vote("positive")
    annotator.vote("positive")

    assert reviewer.next(round=2)["tweet"]["text"] == "check 0"


def test_a_codebook_example_cannot_become_a_check(study, annotator, expert):
    annotator.vote("unsure")
    address = f"ruled/{expert.rule(expert.listed()[0], 'positive').json()['id']}/promote/"
    expert.submit(address, use="codebook")

    assert "gives its answer away" in expert.submit(address, use="check").text
    assert not study.items.exists()


def test_a_promoted_check_spares_those_who_have_had_it_and_follows_its_ruling(
    study, annotator, colleague, expert
):
    text = annotator.vote("unsure")["tweet"]["text"]
    ruling = expert.rule(expert.listed()[0], "positive").json()
    expert.submit(f"ruled/{ruling['id']}/promote/", use="check")
    configure_study(study=study, check_share=1)

    assert annotator.next()["tweet"]["text"] != text
    assert colleague.next()["tweet"]["text"] == text
    assert (
        "give its answer away"
        in expert.submit(f"ruled/{ruling['id']}/promote/", use="codebook").text
    )
    expert.post(f"rulings/{ruling['id']}/correction/", label="negative", reason="On reflection.")
    assert study.items.get().label == "negative"


def test_only_newcomers_must_train_and_only_if_the_study_asks(study, annotator, colleague):
    items = add(study, "training", 4)
    colleague.vote("negative")
    lead = Person(study, "lead", "annotator", "expert")

    configure_study(study=study, pass_mark=0.75)

    assert [it.ask().status_code for it in (annotator, colleague, lead)] == [403, 200, 200]
    for item, label in zip(items, ["negative"] * 2 + ["positive"] * 2, strict=True):
        annotator.submit("training/", item=item.pk, label=label)
    annotator.submit("training/", item=items[0].pk, label="positive")  # After its feedback.
    assert annotator.ask().status_code == 403
    assert "2 of 4" in lead.page("agreement/").text
    annotator.submit("training/", again="")
    for item, label in zip(items, ["negative"] + ["positive"] * 3, strict=True):
        annotator.submit("training/", item=item.pk, label=label)
    assert annotator.ask().status_code == 200


def test_the_training_page_never_shows_a_check(study, annotator):
    (check,) = add(study, "check", 1)

    assert annotator.submit("training/", item=check.pk, label="positive").status_code == 404
    assert "check 0" not in annotator.page(f"training/?answered={check.pk}").text


def test_a_change_of_roles_does_not_undo_a_pass(study, annotator):
    (item,) = add(study, "training", 1)
    annotator.submit("training/", item=item.pk, label="positive")

    set_roles(member=annotator.member, roles=["annotator", "reviewer"])  # As read before the pass.

    assert study.members.get().has_passed


def test_nothing_shows_a_voter_which_votes_were_checks(study, annotator):
    add(study, "check", 2)
    configure_study(study=study, check_share=1)

    responses = [annotator.send("vote", annotator.next(), "positive") for _ in range(5)]

    assert study.cases.exclude(status="unlabelled").count() == 3
    assert [response.json()["is_counted"] for response in responses] == [True] * 5
    assert annotator.page().context["first"] == 5
    assert "does not count" not in annotator.page("votes/").text


def test_a_retired_check_leaves_the_queue(study, annotator):
    (check,) = add(study, "check", 1)
    configure_study(study=study, check_share=1)
    assert annotator.next()["tweet"]["text"] == "check 0"

    retire_item(check)

    assert annotator.next()["tweet"]["text"] != "check 0"


def test_a_retired_check_leaves_a_persons_score(study, annotator):
    checks = add(study, "check", 2)
    configure_study(study=study, check_share=1)
    for _ in checks:
        annotator.vote("negative")

    retire_item(checks[0])

    assert people(study)[0][0].shares[1] == (0, 1)


@pytest.mark.parametrize("action", ["vote", "skip"])
def test_a_tweet_taken_before_the_pass_mark_was_set_does_not_bypass_it(study, annotator, action):
    add(study, "training", 1)
    assignment = annotator.next()
    configure_study(study=study, pass_mark=1)

    response = annotator.send(action, assignment, "negative")

    assert (response.status_code, annotator.ask().status_code) == (403, 403)


def test_a_vote_that_waited_for_the_training_is_stored_after_it(study, annotator):
    (item,) = add(study, "training", 1)
    assignment = annotator.next()
    configure_study(study=study, pass_mark=1)

    annotator.submit("training/", item=item.pk, label="positive")

    assert annotator.send("vote", assignment, "negative").json()["is_counted"]


@pytest.mark.parametrize(
    ("retired_answer", "last_answer", "expected_status"),
    [("positive", "negative", 403), ("negative", "positive", 200)],
)
def test_answers_to_retired_items_do_not_count_in_training(
    study, annotator, retired_answer, last_answer, expected_status
):
    *retired, last = add(study, "training", 4)
    configure_study(study=study, pass_mark=0.75)
    for item in retired:
        annotator.submit("training/", item=item.pk, label=retired_answer)
        retire_item(item)

    annotator.submit("training/", item=last.pk, label=last_answer)

    assert annotator.ask().status_code == expected_status


def test_a_note_on_a_check_reaches_the_expert(study, annotator, expert):
    add(study, "check", 1)
    configure_study(study=study, check_share=1)

    annotator.vote("negative", note="This reads as sarcasm.")

    assert "This reads as sarcasm." in expert.page("items/").text
