import random
from datetime import timedelta

import pytest
from django.db.models import F

from annotator.labeling.voting import void_votes
from annotator.lexicons import judging
from annotator.lexicons.lists import entries_of
from annotator.lexicons.models import Judgment, Turn
from annotator.lexicons.selectors import stuck_terms
from annotator.reports.agreement import name_agreement
from tests.support.team import Person, import_rows, run_jobs


def screen(person, query=""):
    return {row["title"]: row["name"] for row in person.page(f"lexicons/{query}").context["rows"]}


def judge(person, query="", others="neither", **labels):
    answers = {name: labels.get(title, others) for title, name in screen(person, query).items()}
    return person.submit("lexicons/", **answers)


def rule(expert, text, label, **more):
    term = expert.study.terms.get(text=text)
    return expert.submit("lexicons/disputes/", term=term.pk, label=label, reason="It is.", **more)


def let_leases_lapse():
    Turn.objects.update(leased_until=F("leased_until") - timedelta(hours=1))


def test_a_name_joins_its_list_once_both_judges_agree(study, annotator, colleague):
    judge(annotator, Veshti="group", Dorn="individual")
    assert entries_of(study, "group") == []
    assert " checked" not in colleague.page("lexicons/").text

    judge(colleague, Veshti="group", Dorn="individual")

    assert (entries_of(study, "group"), entries_of(study, "individual")) == (["veshti"], ["dorn"])
    assert study.list_versions.get(kind="group", number=2).author == colleague.user


def test_an_expert_rules_on_a_dispute_and_corrects_the_ruling(study, annotator, colleague, expert):
    judge(annotator, Dorn="group")
    judge(colleague, Dorn="individual")
    assert "needs no ruling" in rule(expert, "Veshti", "group").text

    for _ in range(2):
        rule(expert, "Dorn", "group")
    assert "has ruled this group already" in rule(expert, "Dorn", "individual").text
    rule(expert, "Dorn", "individual", corrects=expert.member.term_rulings.get().pk)

    assert (entries_of(study, "group"), entries_of(study, "individual")) == ([], ["dorn"])
    assert "your judgment stands on: Dorn" in judge(annotator, "?earlier").text
    assert name_agreement(study)["group"].pooled.confusion["positive", "negative"] == 1


def test_a_correction_supersedes_and_a_repeat_is_stored_once(study, annotator, colleague):
    terms = len(screen(annotator))
    judge(annotator, Veshti="group")
    judge(colleague, Veshti="group")

    for _ in range(2):
        judge(annotator, "?earlier")

    assert annotator.member.judgments.count() == terms + 1
    assert (study.terms.get(text="Veshti").status, entries_of(study, "group")) == ("disputed", [])


def test_someone_who_can_see_the_other_judgment_cannot_correct(study, annotator):
    lead = Person(study, "lead", "annotator", "researcher")
    judge(lead)
    judge(annotator, Veshti="group")

    assert "judgment stands" in judge(lead, "?earlier", Veshti="group").text


def test_a_third_judge_gets_other_terms_and_a_late_judgment_is_surplus(
    study, annotator, colleague, monkeypatch
):
    monkeypatch.setattr(judging, "SCREEN", 2)
    third = Person(study, "third", "annotator")
    late = screen(annotator)
    assert screen(colleague) == late
    assert screen(third).keys().isdisjoint(late)

    let_leases_lapse()
    judge(colleague)
    judge(third)
    annotator.submit("lexicons/", **dict.fromkeys(late.values(), "group"))

    assert [judgment.standing for judgment in annotator.member.judgments.all()] == ["surplus"] * 2
    assert entries_of(study, "group") == []


def test_a_late_judgment_takes_no_place_that_others_hold(study, annotator, colleague):
    term = judging.claim_screen(annotator.member)[0]
    let_leases_lapse()
    for other in (colleague, Person(study, "third", "annotator")):
        assert term in judging.claim_screen(other.member)

    judging.judge_terms(member=annotator.member, labels={term.pk: "group"})

    assert term.judgments.get().standing == "surplus"


def test_a_term_keeps_the_number_of_judges_that_it_started_with(study, annotator, colleague):
    labels = {study.terms.get(text="Veshti").pk: "group"}
    judging.judge_terms(member=annotator.member, labels=labels)
    study.term_judges = 1
    study.save()

    judging.judge_terms(member=colleague.member, labels=labels)

    assert entries_of(study, "group") == ["veshti"]


def test_a_term_that_no_one_may_take_is_stuck_until_someone_joins(study, annotator, expert):
    judge(annotator, others="skip", Veshti="group")
    assert stuck_terms(study).count() == study.terms.count()

    rule(expert, "Veshti", "group")
    Person(study, "newcomer", "annotator")

    assert entries_of(study, "group") == ["veshti"]
    assert not stuck_terms(study).exists()


def test_with_one_judge_a_term_settles_at_once(study, annotator):
    study.term_judges = 1
    study.save()

    page = judge(annotator, Veshti="group")

    assert entries_of(study, "group") == ["veshti"]
    assert (page.context["yield"].names, len(page.context["yield"].is_name)) == (
        1,
        study.terms.count(),
    )
    assert "<svg" in annotator.page("lexicons/yield.svg").text


def test_voiding_someones_votes_reopens_their_terms(study, annotator, colleague):
    for person in (annotator, colleague):
        judge(person, Veshti="group")
    annotator.leave()

    void_votes(member=annotator.member)

    assert entries_of(study, "group") == []
    assert "Veshti" in screen(Person(study, "newcomer", "annotator"))


def test_anyone_may_propose_a_term_and_it_comes_first(study, reviewer, annotator):
    assert reviewer.post("studies/flood/terms/", text="(.*)").status_code == 400
    for _ in range(2):
        assert reviewer.post("studies/flood/terms/", text=" Hill Folk ").status_code == 200
    run_jobs()

    first = annotator.page("lexicons/").context["rows"][0]

    assert (first["title"], first["count"]) == ("hill folk", 1)
    assert first["contexts"][0].match == "hill folk"


def test_a_new_import_brings_its_terms_and_keeps_the_judged_ones(study, annotator):
    judge(annotator)
    import_rows(study, [("a", "the Orrunites came"), ("b", "an Orrunite left")])

    annotator.page("lexicons/")
    run_jobs()

    assert [title.rstrip("s") for title in screen(annotator)] == ["Orrunite"]
    assert study.terms.get(text="Veshti").status == "pending"


@pytest.mark.parametrize("seed", range(3))
def test_random_judges_leave_each_term_settled_or_stuck(study, seed, monkeypatch):
    monkeypatch.setattr(judging, "SCREEN", 3)
    chance = random.Random(seed)
    team = [Person(study, f"judge-{n}", "annotator").member for n in range(2 + seed)]
    held = {member: [] for member in team}

    def act(member, share):
        answers = ["group", "neither", "neither", "skip"]
        labels = {t.pk: chance.choice(answers) for t in held[member] if chance.random() < share}
        judging.judge_terms(member=member, labels=labels)
        held[member] = judging.claim_screen(member)

    for _ in range(10):
        act(chance.choice(team), 0.7)
        if chance.random() < 0.3:
            let_leases_lapse()
    for _ in range(6):
        for member in team:
            act(member, 1)

    stuck = set(stuck_terms(study))
    for term in study.terms.all():
        judges = list(Judgment.objects.filter(term=term, standing="counted").values_list("member"))
        assert len(judges) == len(set(judges)) <= 2
        assert (len(judges) < 2) == (term in stuck)
    assert len(entries_of(study, "group")) == study.terms.filter(label="group").count()


@pytest.mark.parametrize(("other", "settled"), [("group", 1), ("neither", 0)])
def test_the_yield_tells_a_blind_judge_nothing_of_the_other(
    study, annotator, colleague, expert, other, settled
):
    judge(annotator, Veshti=other)

    seen = judge(colleague, Veshti="group").context["yield"]

    assert (seen.names, len(seen.is_name)) == (1, study.terms.count())
    assert expert.page("lexicons/").context["yield"].names == settled


def test_a_proposal_is_called_judged_only_once_it_needs_no_judge(study, annotator, colleague):
    judge(annotator, Veshti="group")
    assert "is next in" in colleague.submit("lexicons/propose/", text="veshti").text

    judge(colleague, Veshti="group")
    assert "judged already" in colleague.submit("lexicons/propose/", text="veshti").text


def test_confirmation_states_the_stored_judgments(study, annotator):
    page = judge(annotator, Veshti="group", Dorn="individual", soup="skip")

    assert "Saved: 1 group (Veshti), 1 individual (Dorn), 6 neither, 1 skipped." in page.text


def test_confirmation_names_a_surplus_judgment(study, annotator, colleague):
    field_name = screen(annotator)["Veshti"]
    let_leases_lapse()
    judge(colleague)
    judge(Person(study, "third", "annotator"))

    page = annotator.submit("lexicons/", **{field_name: "group"})

    assert "your judgment does not count: Veshti." in page.text
