import json
import re

import pytest
from django.core.files.base import ContentFile
from hypothesis import given
from hypothesis import strategies as st

from annotator.core.errors import Refused
from annotator.corpus.options import Options
from annotator.experiments.labelled_files import read_labelled
from annotator.labeling.outcome import derive_subcategories
from annotator.reports.finds import finds
from annotator.reports.subcategories import subcategory_agreement
from annotator.studies.selectors import current_codebook
from annotator.studies.services import configure_study, edit_codebook
from annotator.studies.subcategories import completed
from tests.support.files import delimited
from tests.support.samples import kinded
from tests.support.team import Person, exported, import_file, import_rows, new_study, run_jobs

ANSWERS = st.none() | st.dictionaries(st.sampled_from("abc"), st.integers(0, 1))


def offer(study, *titles):
    current = current_codebook(study)
    edit_codebook(
        study=study,
        author=None,
        based_on=current.version,
        question=current.question,
        subcategories=[{"title": title} for title in titles],
    )
    study.refresh_from_db()


@pytest.fixture
def study():
    study = new_study()
    offer(study, "Threat", "Insult")
    return study


def outcome(study):
    (row,) = exported(study)
    return row["status"], row["label"], row["subcategories"], row["disputed_subcategories"]


@given(st.lists(ANSWERS, max_size=3), ANSWERS)
def test_an_answer_stands_only_if_it_was_ruled_or_given_and_never_contradicted(votes, ruling):
    agreed, split = derive_subcategories(votes, ruling)

    for name in "abc":
        given = {vote[name] for vote in votes if name in (vote or {})}
        given = {ruling[name]} if name in (ruling or {}) else given
        assert (agreed.get(name), name in split) == (
            min(given) if len(given) == 1 else None,
            len(given) > 1,
        )


def test_where_only_sub_categories_differ_the_label_stands(study, annotator, reviewer, expert):
    annotator.vote("positive", subcategories=["threat", "insult"])
    assert outcome(study) == ("pending", None, {"threat": None, "insult": None}, [])
    reviewer.vote("positive", round=2, subcategories=["threat"])
    assert outcome(study) == ("agreed", 1, {"threat": 1, "insult": None}, ["insult"])
    (dispute,) = expert.listed()

    assert "differ on insult" in expert.rule(dispute, "positive").json()["detail"]
    path = f"disputes/{dispute['id']}/ruling/"
    ruling = expert.post(path, label="positive", reason="A.", subcategories=["insult"]).json()
    assert outcome(study) == ("ruled", 1, {"threat": 0, "insult": 1}, [])
    assert expert.listed() == []
    expert.post(
        f"rulings/{ruling['id']}/correction/", label="positive", reason="A.", subcategories=[]
    )
    assert outcome(study)[2] == {"threat": 0, "insult": 0}
    figures = [
        (title, it.pairs[0].table.figure.percent_agreement)
        for title, it in subcategory_agreement(study)
    ]
    assert figures == [("Threat", 100), ("Insult", 0)]


def test_a_sub_category_added_later_was_not_asked(study, annotator, reviewer):
    waiting = annotator.next()
    offer(study, "Threat", "Insult", "Obscene")

    annotator.send("vote", waiting, "positive", subcategories=[], codebook_version=2)
    reviewer.vote("positive", round=2)

    assert outcome(study) == ("agreed", 1, {"threat": 0, "insult": 0, "obscene": None}, [])
    assert [it["subcategories"] for it in exported(study)[0]["votes"]] == [
        {"threat": 0, "insult": 0},
        None,
    ]


def test_ticks_are_checked_and_change_only_by_a_correction(study, annotator):
    assignment = annotator.next()

    def status(action, label, ticks):
        return annotator.send(action, assignment, label, subcategories=ticks).status_code

    assert [status("vote", "negative", ["threat"]), status("vote", "positive", ["x"])] == [400, 400]
    assert [status("vote", "positive", [it]) for it in ("threat", "threat", "insult")] == [
        200,
        200,
        409,
    ]
    assert status("correction", "positive", ["insult"]) == 200
    annotator.send("correction", assignment, "positive", note="The ticks stay.")
    assert exported(study)[0]["votes"][0]["subcategories"] == {"threat": 0, "insult": 1}


def test_two_sub_categories_cannot_share_a_name(study):
    with pytest.raises(Refused, match="have the name 'severe_toxic'"):
        offer(study, "Severe toxic", "severe-TOXIC")


WIDE = [("Threat", "INSULT"), ("1", "0"), ("TRUE", "1.0"), ("0", "no"), ("", ""), ("0", "0")]
NAMED = ["kinds", "Threat", "insult; threat", "none", "", ""]
LISTS = ["kinds", '["threat"]', '{"choices": ["Insult", "Threat"]}', "[]", "NA", "[]"]
TYPED = ["kinds", "['threat']", "insult\nthreat", "0", "", ""]


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        (WIDE, {"subcategory_columns": ["threat", "insult"]}),
        ([(it,) for it in NAMED], {"subcategory_column": "kinds"}),
        ([(it,) for it in TYPED], {"subcategory_column": "kinds"}),
        ([(it,) for it in LISTS], {"subcategory_column": "kinds"}),
    ],
)
def test_files_give_sub_categories_as_columns_or_names_and_exports_come_back(columns, options):
    rows = zip(["text", *"abcde"], ["label", 1, 1, 1, 1, 0], columns, strict=True)
    content = delimited([(text, label, *kinds) for text, label, kinds in rows])
    study, again = new_study(0, slug="first"), new_study(0, slug="again")
    wanted = {"threat": [1, 1, 0, None, None], "insult": [0, 1, 0, None, None]}

    import_file(study, content, label_column="label", **options)
    lines = "\n".join(map(json.dumps, exported(study)))
    import_file(again, lines, "a.jsonl", label_column="label", subcategory_column="subcategories")

    for rows in (exported(study), exported(again)):
        assert {name: [row["subcategories"][name] for row in rows] for name in wanted} == wanted
    read = read_labelled(ContentFile(content, "a.csv"), Options(label_column="label", **options))
    assert read.data.subcategories == wanted


@pytest.mark.django_db(transaction=True)
def test_the_model_suggests_lists_words_hunts_and_is_evaluated():
    study = new_study(0, slug="kinds", audit=0, review="none")
    offer(study, "Threat", "Insult", "Obscene")
    texts, labels, kinds = kinded(150)
    table = [("text", "label", *kinds), *zip(texts, labels, *kinds.values(), strict=True)]
    import_file(study, delimited(table), label_column="label", subcategory_columns=[*kinds])
    import_rows(study, enumerate(kinded(300, seed=1)[0]))
    lead = Person(study, "lead", "annotator", "researcher")
    configure_study(study=study, order="rare", hunted="insult")
    run_jobs()

    given = [lead.vote("unsure") for _ in range(15)]

    assert all("insult" in it["tweet"]["text"] for it in given)  # One in 15 is.
    assert finds(study).draws == []
    shown = [it for it in given if it["suggestion"]]
    assert 0 < len(shown) < 15
    for it in shown:
        chances = it["suggestion"]["subcategories"]
        assert set(chances) == {"threat", "insult"}
        assert (chances["threat"] > 0.5) == ("threat" in it["tweet"]["text"])
    page = lead.submit("lexicons/subcategories/", text="threat")
    assert [next(iter(kind.words), "") for kind in page.context["kinds"]] == [
        "threat",
        "insult",
        "",
    ]
    listed = lead.api.get("/api/v1/studies/kinds/subcategories/").json()["subcategories"]
    assert [(it["name"], it["words"].get(it["name"], {}).get("within")) for it in listed] == [
        ("threat", 1),
        ("insult", 1),
        ("obscene", None),
    ]
    assert "5 more with it and 5 more without it" in page.text
    assert study.terms.get(proposed_by=lead.member).text == "threat"

    started = lead.submit("experiments/", models=["two_layer_paper", "two_layer"], seeds=1, seed=0)
    run_jobs()
    results = lead.browser.get(started.request["PATH_INFO"]).context["results"]
    assert results["layers"]["two_layer"]["subcategories"]["threat"]["average_precision"] == 1
    assert list(results["layers"]["two_layer_paper"]["skipped"]) == ["obscene"]
    for name in (
        "classes.csv",
        "layer-1.tex",
        "layer-2-training.csv",
        "layer-2.csv",
        "importance-1.svg",
    ):
        assert lead.browser.get(started.request["PATH_INFO"] + name).status_code == 200


def test_a_later_file_adds_sub_categories_to_labelled_tweets():
    study = new_study(0)
    import_file(study, "id,text,label\n1,a,1\n", label_column="label")
    for name, answer in [("threat", 0), ("insult", 0), ("threat", 1)]:
        content = f"id,label,{name}\n1,1,{answer}\n"
        import_file(study, content, label_column="label", subcategory_columns=[name])

    assert outcome(study) == ("imported", 1, {"threat": 1, "insult": 0}, [])


def test_a_second_row_with_other_sub_categories_is_rejected():
    content = "id,text,label,kind\n1,a,1,threat\n1,a,1,threat\n1,a,1,insult\n"
    origin = import_file(new_study(0), content, label_column="label", subcategory_column="kind")

    assert "in one row" in origin.rejections.get(line=4).reason
    assert origin.rejected == 1


def test_a_page_from_before_a_sub_category_says_no_no_to_it(study, annotator, reviewer, expert):
    assignment = annotator.vote("positive", subcategories=["threat"])
    reviewer.vote("positive", round=2, subcategories=[])
    offer(study, "Threat", "Insult", "Obscene")
    form = {"label": "positive", "asked": ["threat", "insult"], "subcategories": ["insult"]}

    voted = annotator.submit("votes/", assignment=assignment["id"], **form)
    ruled = expert.submit("disputes/", case=expert.listed()[0]["id"], reason="A.", **form)

    assert "have just changed" in voted.text
    assert "have just changed" in ruled.text
    assert outcome(study)[2] == {"threat": None, "insult": 0, "obscene": None}


def test_a_correction_can_say_no_to_what_was_not_asked(annotator):
    assignment = annotator.vote("positive")

    for _ in range(2):
        annotator.send("correction", assignment, "positive", subcategories=[])

    (row,) = exported(annotator.study)
    assert [it["subcategories"] for it in row["votes"]] == [{"threat": 0, "insult": 0}]
    assert len(row["other_votes"]) == 1


def test_a_disputed_label_comes_to_the_expert_with_the_ticks_of_its_yes(
    annotator, reviewer, expert
):
    annotator.vote("positive", subcategories=["threat"])
    reviewer.vote("negative", round=2)

    assert re.findall(r'value="(\w+)"[^>]* checked', expert.page("disputes/").text) == ["threat"]


@pytest.mark.parametrize("others", [[], ["Insult"]])
def test_a_dispute_lasts_only_while_its_sub_category_does(
    study, annotator, reviewer, expert, others
):
    offer(study, "Threat", *others)
    annotator.vote("positive", subcategories=["threat"])
    reviewer.vote("positive", round=2, subcategories=[])

    offer(study, *others)
    assert (expert.listed(), outcome(study)[:2]) == ([], ("agreed", 1))

    offer(study, "Threat", *others)
    assert [it["disputed_subcategories"] for it in expert.listed()] == [["threat"]]


def test_a_sub_category_cannot_be_given_the_title_of_another():
    with pytest.raises(Refused, match="have the title 'Insult'"):
        completed([{"name": "threat", "title": "Insult"}, {"title": "Insult"}])
