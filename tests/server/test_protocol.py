"""The protocol from end to end, over HTTP, with real workers."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.processes import eventually
from tests.support.samples import truth, tweets

pytestmark = pytest.mark.long


def test_a_study_goes_through_both_rounds_and_rulings(site):
    site.study("whole", tweets(60), "--overlap", "0.3")
    first, second = (site.member("whole", name, "annotator") for name in ("first", "second"))
    reviewer = site.member("whole", "reviewer", "reviewer")
    expert = site.member("whole", "expert", "expert")
    unsure, overturned = "0-1", "0-5"

    def annotate(text):
        return "unsure" if text.endswith(f" {unsure}") else truth(text)

    def review(text):
        return "negative" if text.endswith(f" {overturned}") else truth(text)

    first.drain(1, annotate)
    overlap = second.drain(1, annotate)
    first.drain(1, annotate)
    reviewed = reviewer.drain(2, review)
    disputes = expert.disputes()
    for dispute in disputes:
        expert.post(f"disputes/{dispute['id']}/ruling/", label="positive", reason="It blames.")

    assert overlap
    assert all(assignment["suggestion"] is None for assignment in overlap + reviewed)
    assert Counter(truth(a["tweet"]["text"]) for a in reviewed) == {"positive": 12, "negative": 3}
    assert {dispute["tweet"]["text"].split()[-1] for dispute in disputes} == {unsure, overturned}
    assert expert.disputes() == []
    rows = site.export("whole")
    assert [(row["id"], row["text"]) for row in rows] == list(tweets(60))
    for row in rows:
        label = int(truth(row["text"]) == "positive")
        is_ruled = row["text"].split()[-1] in (unsure, overturned)
        expected = ("ruled", 1, 0) if is_ruled else ("agreed", label, label)
        assert (row["status"], row["label"], row["paper_label"]) == expected


def test_the_worker_learns_from_first_round_votes(site):
    site.study("learning", tweets(2000, positive_every=10), "--overlap", "0")
    annotator = site.member("learning", "first", "annotator")

    def suggested_positive():
        assignment = annotator.next()
        annotator.vote(assignment, truth(assignment["tweet"]["text"]))
        suggestion = assignment["suggestion"]
        return suggestion and suggestion["reasons"][0]["text"] == "blame" and suggestion

    assert eventually(suggested_positive)["reasons"][0]["weight"] > 0


def test_eight_annotators_at_once_give_each_tweet_exactly_its_votes(site):
    site.study("crowd", tweets(200), "--overlap", "1", "--review", "all")
    team = [site.member("crowd", f"crowd-{n}", "annotator", "reviewer") for n in range(8)]

    for round in (1, 2):
        with ThreadPoolExecutor(8) as threads:
            list(threads.map(lambda member, round=round: member.drain(round, truth), team))

    rows = site.export("crowd", "--all")
    assert len(rows) == 200
    for row in rows:
        assert [vote["round"] for vote in row["votes"]] == [1, 1, 2]
        assert len({vote["annotator"] for vote in row["votes"]}) == 3
        assert (row["status"], row["other_votes"]) == ("agreed", [])


@pytest.mark.parametrize("order", ["model", "random"])
def test_a_crowd_that_votes_skips_and_corrects_leaves_every_tweet_labelled(site, order):
    slug = f"crowd-{order}"
    site.study(slug, tweets(150), "--overlap", "0.5", "--review", "none", "--order", order)
    team = [site.member(slug, f"{slug}-{n}", "annotator") for n in range(6)]

    def work(member):
        chance, skips = random.Random(team.index(member)), 4 * (member is team[0])
        while hand := member.post(f"studies/{slug}/assignments/hand/", round=1)["assignments"]:
            for it in hand:
                if skips := max(0, skips - 1):
                    member.post(f"assignments/{it['id']}/skip/")
                    continue
                member.vote(it, chance.choice(["positive", "negative"]))
                member.post(f"assignments/{it['id']}/correction/", label=truth(it["tweet"]["text"]))

    with ThreadPoolExecutor(len(team)) as threads:
        list(threads.map(work, team))
    work(team[1])  # What was skipped last.
    work(team[2])

    rows = site.export(slug, "--all")
    assert [row["label"] for row in rows] == [truth(text) == "positive" for _, text in tweets(150)]
    assert {len(row["votes"]) for row in rows} == {1, 2}


def test_one_vote_sent_from_many_tabs_is_stored_once(site):
    site.study("tabs", tweets(5), "--overlap", "0")
    annotator = site.member("tabs", "first", "annotator")

    with ThreadPoolExecutor(8) as threads:
        asked = list(threads.map(lambda _: annotator.next(), range(8)))
        following = list(threads.map(lambda a: annotator.vote(a, "negative"), asked))

    assert len({a["id"] for a in asked}) == len({a["id"] for a in following}) == 1
    assert [len(row["votes"]) for row in site.export("tabs")] == [1]
