"""Random teams do random things through the API, and the protocol's promises hold."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from annotator.core.errors import Refused
from annotator.labeling.models import Case
from annotator.labeling.voting import void_votes
from annotator.studies.services import set_roles
from tests.support.team import Person, exported, let_leases_lapse, new_study, suggest_all

LABELS = ["positive", "positive", "negative", "negative", "negative", "unsure"]
ROLE_SETS = [["annotator"], ["reviewer"], ["annotator", "reviewer"], ["annotator", "reviewer"]]
ROLES = {1: "annotator", 2: "reviewer"}
NOTE = "a private note"


class Simulation:
    def __init__(self, seed):
        random.seed(seed)
        self.chance = chance = random.Random(seed)
        self.study = new_study(
            chance.randint(2, 8),
            overlap=chance.choice([0, 0.5, 1]),
            audit=chance.choice([0, 0.3]),
            review=chance.choice(["positives", "positives", "all", "none"]),
            review_negatives=chance.choice([0, 0.2, 0.6]),
        )
        self.expert = Person(self.study, "expert", "expert")
        self.team, self.given, self.accepted = [], [], set()
        self.voted = set()
        for _ in range(chance.randint(1, 4)):
            self.join()

    def step(self):
        steps = {self.ask: 8, self.vote: 10, self.skip: 2, self.correct: 3, let_leases_lapse: 2}
        steps |= {self.join: 0.5, self.change_roles: 1.5, self.rule: 1, self.suggest: 2}
        self.chance.choices(list(steps), list(steps.values()))[0]()

    def join(self):
        roles = self.chance.choice(ROLE_SETS)
        self.team.append(Person(self.study, f"voter-{len(self.team)}", *roles))

    def change_roles(self):
        member = self.chance.choice(self.team).member
        set_roles(member=member, roles=self.chance.choice([[], [], *ROLE_SETS]))
        if self.chance.random() < 0.5:
            with suppress(Refused):
                void_votes(member=member)

    def suggest(self):
        suggest_all(self.study)

    def ask(self):
        person, round = self.chance.choice(self.team), self.chance.choice([1, 1, 2])
        response = person.ask(round, ahead=self.chance.random() < 0.2)
        assert (response.status_code < 300) == (ROLES[round] in person.member.roles)
        if response.status_code == 200:
            self.receive(person, round, response.json())

    def vote(self):
        self.act("vote")

    def skip(self):
        self.act("skip")

    def correct(self):
        self.act("correction")

    def act(self, action):
        if self.given:
            recent = self.given[-self.chance.choice([1, 3, 100]) :]
            self.send(action, *self.chance.choice(recent))

    def send(self, action, person, round, assignment):
        label = self.chance.choice(LABELS)
        response = person.send(action, assignment, label, note=NOTE)
        assert response.status_code in (200, 403, 409)
        if response.status_code == 200:
            assert set(response.json()) - {"is_counted"} == {"next"}
            if action != "skip":
                self.voted.add((person.name, assignment["tweet"]["id"]))
                self.accepted.add((person.name, assignment["tweet"]["id"], label))
            self.receive(person, round, response.json()["next"])

    def receive(self, person, round, assignment):
        if assignment is None:
            return
        assert set(assignment) == {"id", "tweet", "suggestion", "codebook_version"}
        assert set(assignment["tweet"]) == {"id", "text"}
        assert (person.name, assignment["tweet"]["id"]) not in self.voted
        case = Case.objects.get(tweet__source_id=assignment["tweet"]["id"])
        if round == 2 or case.is_overlap or case.picked_by == "random":
            assert assignment["suggestion"] is None
        self.given.append((person, round, assignment))

    def rule(self):
        if listed := self.expert.listed() + self.expert.listed("stuck"):
            assert self.expert.rule(self.chance.choice(listed), "positive").status_code == 200

    def work_until_idle(self):
        busy = True
        while busy:
            busy = False
            for person in self.team:
                for round, role in ROLES.items():
                    while role in person.member.roles and (assignment := person.next(round)):
                        self.receive(person, round, assignment)
                        self.send("vote", person, round, assignment)
                        busy = True


@pytest.mark.parametrize("seed", range(25))
def test_no_tweet_is_stuck_unseen_no_one_votes_twice_and_nothing_leaks(seed):
    world = Simulation(seed)
    for _ in range(60):
        world.step()
    world.work_until_idle()

    rows = exported(world.study)
    stuck = {case["tweet"]["id"] for case in world.expert.listed("stuck")}
    disputed = {case["tweet"]["id"] for case in world.expert.listed()}
    has_annotator = any("annotator" in person.member.roles for person in world.team)
    cases = {case.tweet.source_id: case for case in Case.objects.all()}
    for row in rows:
        case = cases.get(row["id"])
        assert case or not has_annotator
        is_waiting = bool(case) and row["status"] in ("unlabelled", "pending")
        assert is_waiting == (row["id"] in stuck)
        assert (row["status"] == "disputed") == (row["id"] in disputed)
        check_votes(row, case)

    stored = {
        (vote["annotator"], row["id"], vote["label"])
        for row in rows
        for vote in row["votes"] + row["other_votes"]
    }
    assert stored == world.accepted
    check_that_votes_are_hidden(world.chance.choice(world.team))


def check_votes(row, case):
    standing = [v for v in row["votes"] + row["other_votes"] if v["standing"] != "superseded"]
    assert len({vote["annotator"] for vote in standing}) == len(standing)
    rounds = Counter(vote["round"] for vote in row["votes"])
    owed = 2 if case and case.is_overlap else 1
    assert rounds[1] == owed if row["status"] in ("agreed", "disputed") else rounds[1] <= owed
    assert rounds[2] <= 1


def check_that_votes_are_hidden(voter):
    for kind in ("disputes", "stuck"):
        assert voter.api.get(f"/api/v1/studies/flood/{kind}/").status_code in (403, 404)
    for path in ("", "round/1/", "round/2/", "disputes/", "stuck/", "ruled/", "team/", "export/"):
        page = voter.page(path).text.replace(voter.name, "")
        assert NOTE not in page
        assert "voter-" not in page
