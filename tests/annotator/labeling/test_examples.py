"""Codebook examples that are made from rulings."""

import pytest

from annotator.studies.models import Study
from annotator.studies.selectors import current_codebook
from annotator.studies.services import edit_codebook
from tests.support.team import import_rows, new_study


@pytest.fixture
def study():
    return new_study(0, codebook="blank", review="none")


@pytest.fixture
def promote(study, annotator, expert):
    def promote_text(text):
        """Rule yes on a new tweet and promote it. Return the ruling and the last response."""
        import_rows(study, [(str(study.imports.count()), text)])
        annotator.vote("unsure")
        ruling = expert.rule(expert.listed()[0], "positive", "It blames.").json()
        return ruling, expert.post(f"studies/flood/rulings/{ruling['id']}/promote/", use="codebook")

    return promote_text


def get_codebook():
    return current_codebook(Study.objects.get())


def replace_examples(study, **changes):
    codebook = get_codebook()
    examples = [example | changes for example in codebook.examples]
    edit_codebook(study=study, author=None, based_on=codebook.version, examples=examples)


def correct(expert, ruling, label):
    response = expert.post(f"rulings/{ruling['id']}/correction/", label=label, reason="New reason.")
    assert response.status_code == 200


@pytest.mark.parametrize("label", ["negative", "positive"])
def test_an_example_follows_the_correction_of_its_ruling(promote, expert, label):
    ruling, _ = promote("a tweet")

    correct(expert, ruling, label)

    assert get_codebook().examples == [{"text": "a tweet", "label": label, "why": "New reason."}]


def test_an_example_follows_a_correction_after_the_editor_has_trimmed_it(study, promote, expert):
    ruling, _ = promote("two\r\nlines ")
    replace_examples(study, text="two\nlines")

    correct(expert, ruling, "negative")

    assert [example["label"] for example in get_codebook().examples] == ["negative"]


def test_an_edited_explanation_stays_while_the_answer_does(study, promote, expert):
    ruling, _ = promote("a tweet")
    replace_examples(study, why="Reworded.")

    correct(expert, ruling, "positive")

    assert (get_codebook().version, get_codebook().examples[0]["why"]) == (3, "Reworded.")


def test_the_page_says_that_the_example_is_corrected(study, promote, expert):
    ruling, _ = promote("a tweet")
    fields = {"case": study.cases.get().pk, "corrects": ruling["id"], "reason": "New reason."}

    page = expert.submit("ruled/", label="negative", **fields)

    assert "The ruling is saved: No." in page.text
    assert "Its example is corrected too, in codebook 3." in page.text


def test_a_long_promoted_post_does_not_block_the_codebook_api(promote, expert):
    promote("word " * 1200 + "end")

    response = expert.post(
        "studies/flood/codebook/", based_on=2, question="New?", examples=get_codebook().examples
    )

    assert response.status_code == 200


def test_a_long_promoted_post_does_not_block_the_codebook_editor(promote, expert):
    promote("word " * 1200 + "end")
    (example,) = get_codebook().examples
    fields = {f"examples-0-{name}": value for name, value in example.items()}
    for prefix, count in (("examples", 1), ("subcategories", 0)):
        fields |= {f"{prefix}-TOTAL_FORMS": count, f"{prefix}-INITIAL_FORMS": count}

    expert.submit("codebook/edit/", based_on=2, question="New?", **fields)

    assert (get_codebook().question, get_codebook().examples) == ("New?", [example])


def test_promotion_stops_before_the_editor_could_not_post_the_examples(promote):
    responses = [promote(letter * 45_000)[1] for letter in "abcd"]

    assert [response.status_code for response in responses] == [204, 204, 204, 400]
