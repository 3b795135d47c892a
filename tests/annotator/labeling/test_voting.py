import pytest

from annotator.studies.services import set_roles
from tests.support.team import Person, exported, let_leases_lapse, new_study


def record(study):
    (row,) = exported(study)
    votes = row["votes"] + row["other_votes"]
    return row["status"], [(vote["annotator"], vote["label"], vote["standing"]) for vote in votes]


def test_a_repeated_vote_is_stored_once_and_a_different_one_is_refused(study, annotator):
    assignment = annotator.vote("negative")

    assert annotator.send("vote", assignment, "negative").status_code == 200
    assert annotator.send("vote", assignment, "positive").status_code == 409
    assert annotator.send("vote", assignment, "negative", note="New").status_code == 409
    assert annotator.send("skip", assignment).status_code == 409
    assert record(study) == ("agreed", [("annotator", "negative", "counted")])


@pytest.mark.parametrize("action", ["vote", "skip", "correction"])
def test_someone_elses_assignment_is_refused(study, annotator, colleague, action):
    assignment = annotator.next()

    response = colleague.send(action, assignment, "positive")

    assert response.status_code == 404
    assert "not one of yours" in response.json()["detail"]
    assert record(study) == ("unlabelled", [])


@pytest.mark.parametrize(
    "body",
    [
        '{"label": "maybe"}',
        '{"label": ["positive"]}',
        '{"label": "positive", "note": "a\\u0000"}',
        '{"label": "positive", "note": "\\ud83d"}',
        '{"label": "positive", "seconds": "nan"}',
        "{}",
        "[]",
        "null",
        "{",
        pytest.param("[" * 100_000, id="nested"),
        pytest.param('{"label": "positive", "other": "%s"}' % ("x" * 3_000_000), id="huge"),
    ],
)
def test_a_malformed_vote_gets_400_and_stores_nothing(study, annotator, body):
    url = f"/api/v1/assignments/{annotator.next()['id']}/vote/"

    response = annotator.api.post(url, body, content_type="application/json")

    assert response.status_code == 400
    assert isinstance(response.json()["detail"], str)
    assert record(study) == ("unlabelled", [])


def test_a_late_vote_counts_while_its_place_is_free(study, annotator):
    assignment = annotator.next()
    let_leases_lapse()

    annotator.send("vote", assignment, "negative")

    assert record(study) == ("agreed", [("annotator", "negative", "counted")])


def test_a_late_vote_is_kept_as_surplus_once_its_place_is_taken(study, annotator, colleague):
    assignment = annotator.next()
    let_leases_lapse()
    colleague.vote("negative")

    assert annotator.send("vote", assignment, "positive").status_code == 200
    assert record(study) == (
        "agreed",
        [("colleague", "negative", "counted"), ("annotator", "positive", "surplus")],
    )


def test_a_late_vote_does_not_take_a_place_that_another_holds(study, annotator, colleague):
    late = annotator.next()
    let_leases_lapse()
    held = colleague.next()

    annotator.send("vote", late, "positive")
    colleague.send("vote", held, "negative")

    assert record(study) == (
        "agreed",
        [("colleague", "negative", "counted"), ("annotator", "positive", "surplus")],
    )


def test_a_correction_supersedes_and_withdraws_a_needless_review(study, annotator, reviewer):
    assignment = annotator.vote("positive")

    annotator.send("correction", assignment, "negative")

    assert reviewer.next(2) is None
    assert record(study) == (
        "agreed",
        [("annotator", "negative", "counted"), ("annotator", "positive", "superseded")],
    )


def test_a_vote_cannot_be_corrected_after_a_ruling(annotator, expert):
    assignment = annotator.vote("unsure")
    expert.rule(expert.listed()[0], "positive")

    assert annotator.send("correction", assignment, "positive").status_code == 409


@pytest.mark.parametrize(
    "see",
    [
        lambda person: person.listed(),
        lambda person: person.page("disputes/"),
        lambda person: b"".join(person.submit("export/", format="csv")),
    ],
)
def test_a_vote_cannot_be_corrected_once_its_outcome_is_shown(study, see):
    person = Person(study, "alone", "annotator", "researcher")
    assignment = person.vote("unsure")

    see(person)

    assert person.send("correction", assignment, "positive").status_code == 409
    assert exported(study)[0]["votes"][0]["could_see_votes"]


def test_someone_who_left_keeps_their_votes_until_they_are_voided(
    study, annotator, colleague, researcher
):
    assignment = annotator.vote("negative")
    void = f"team/{annotator.member.pk}/void/"
    assert "has left the study can be voided" in researcher.submit(void).text
    annotator.leave()
    assert colleague.next() is None
    assert annotator.send("correction", assignment, "positive").status_code == 403

    researcher.submit(void)

    assert record(study) == ("unlabelled", [("annotator", "negative", "void")])
    assert colleague.next()["tweet"] == assignment["tweet"]


def test_a_vote_records_the_codebook_in_force_and_the_time_taken():
    study = new_study(2)
    person = Person(study, "alone", "annotator", "expert")
    first = person.vote("negative", seconds=2.5)
    formset = {
        f"{rows}-{count}_FORMS": 0
        for rows in ("examples", "subcategories")
        for count in ("TOTAL", "INITIAL")
    }
    person.submit("codebook/edit/", based_on=1, question="Is it rude?", **formset)
    person.vote("negative", seconds=4)

    votes = {row["id"] == first["tweet"]["id"]: row["votes"][0] for row in exported(study)}
    assert (votes[True]["codebook_version"], votes[True]["seconds"]) == (1, 2.5)
    assert (votes[False]["codebook_version"], votes[False]["seconds"]) == (2, 4)


def test_a_correction_keeps_the_note_unless_it_has_its_own(study, annotator):
    assignment = annotator.vote("negative", note="Borderline.")

    annotator.send("correction", assignment, "unsure")
    assert exported(study)[0]["votes"][0]["note"] == "Borderline."
    annotator.send("correction", assignment, "unsure", note="")
    assert exported(study)[0]["votes"][0]["note"] == ""


def test_seeing_only_ones_own_vote_binds_no_one(study):
    person = Person(study, "alone", "annotator", "expert")
    assignment = person.vote("positive")

    assert person.listed("stuck")
    assert person.send("correction", assignment, "negative").status_code == 200


def test_a_vote_cast_after_seeing_another_says_so_whatever_the_roles_are_now():
    study = new_study(overlap=1)
    Person(study, "first", "annotator").vote("positive")
    person = Person(study, "second", "annotator", "expert")
    person.send("skip", assignment := person.next())
    assert person.listed("stuck")

    set_roles(member=person.member, roles=["annotator"])
    person.send("vote", assignment, "positive")

    assert [vote["could_see_votes"] for vote in exported(study)[0]["votes"]] == [False, True]


@pytest.fixture
def surplus_assignment(annotator, colleague):
    assignment = annotator.next()
    annotator.send("skip", assignment)
    colleague.next()
    return assignment


def test_the_api_says_that_a_vote_counts(annotator):
    assert annotator.send("vote", annotator.next(), "negative").json()["is_counted"] is True


def test_the_api_says_that_a_surplus_vote_does_not_count(annotator, surplus_assignment):
    answers = [("vote", "positive"), ("vote", "positive"), ("correction", "negative")]

    responses = [annotator.send(action, surplus_assignment, label) for action, label in answers]

    assert [response.json()["is_counted"] for response in responses] == [False] * 3


def test_your_votes_says_that_a_surplus_vote_does_not_count(annotator, surplus_assignment):
    annotator.send("vote", surplus_assignment, "positive")

    page = annotator.submit("votes/", assignment=surplus_assignment["id"], label="negative")

    assert "Your vote is now: No. It still does not count." in page.text
    assert "This vote does not count" in page.text


def test_a_skip_needs_no_body(annotator):
    url = f"/api/v1/assignments/{annotator.next()['id']}/skip/"

    assert annotator.api.generic("POST", url).json() == {"next": None}


def test_a_new_note_keeps_the_label_and_asks_no_sub_category():
    study = new_study(codebook="toxicity", review="none")
    annotator = Person(study, "annotator", "annotator")
    assignment = annotator.vote("positive")

    annotator.send("note", assignment, note="Borderline.")

    (vote,) = exported(study)[0]["votes"]
    assert (vote["label"], vote["subcategories"], vote["note"]) == ("positive", None, "Borderline.")
