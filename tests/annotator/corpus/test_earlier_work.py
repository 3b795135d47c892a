import json

import pytest

from annotator.core.errors import Refused
from tests.support.files import delimited
from tests.support.samples import truth, tweets
from tests.support.team import Person, exported, import_file, import_rows, new_study, run_jobs

BOTH = {"choices": ["abuse", "hate"]}


@pytest.fixture
def study():
    return new_study(0)


def labels(study):
    return {row["id"]: row["label"] for row in exported(study)}


def votes(study):
    return [(r["id"], v["annotator"], v["label"]) for r in exported(study) for v in r["votes"]]


def test_a_label_column_that_was_not_asked_for_is_never_shown(study, annotator):
    import_file(study, "id,text,label\n1,a,SECRET\n")

    assert "SECRET" not in annotator.ask().text
    assert annotator.page(f"tweets/{study.imports.get().tweets.get().pk}/").status_code == 403
    assert labels(study) == {"1": None}


def test_labelled_tweets_are_not_labelled_again(study, annotator):
    content = "id,text,Label\n1,a,1.0\n2,b, No\n3,c,\n4,d,TRUE\n5,e,ys\n"

    origin = import_file(study, content, label_column="label")

    assert labels(study) == {"1": 1, "2": 0, "3": None, "4": 1}
    assert "'ys' is neither" in origin.rejections.get(line=6).reason
    assert [done["tweet"]["id"] for done in annotator.drain(truth)] == ["3"]


def test_the_researcher_says_which_values_mean_positive(study):
    content = "id,text,class\n1,a,Hate\n2,b,rude\n3,c,fine\n"

    with pytest.raises(Refused, match=r"'hate', 'rude', 'fine'\. Say which"):
        import_file(study, content, label_column="class")
    assert (
        "No label is" in import_file(study, content, label_column="class", positive=["x"]).job.error
    )
    import_file(study, content, label_column="class", positive=["hate", "Rude"])

    assert labels(study) == {"1": 1, "2": 1, "3": 0}


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (
            "id,text,who,vote\n1,a,p,1\n1,a,q,1\n2,b,p,1\n2,b,q,0\n",
            {"label_column": "vote", "annotator_column": "who"},
        ),
        ("id,text,p,q\n1,a,yes,yes\n2,b,yes,no\n", {"vote_columns": ["p", "q"]}),
    ],
    ids=["long", "wide"],
)
def test_votes_give_a_label_by_majority_and_a_tie_gives_none(study, content, options):
    for _ in range(2):
        import_file(study, content, **options)

    assert labels(study) == {"1": 1, "2": None}
    assert votes(study) == [
        ("1", "p", "positive"),
        ("1", "q", "positive"),
        ("2", "p", "positive"),
        ("2", "q", "negative"),
    ]


def test_a_file_of_votes_alone_joins_the_tweets_by_id(study):
    import_rows(study, [("1", "a")])
    content = "item,annotator,label\n1,p,1\n2,p,0\n1,p,0\n"

    origin = import_file(study, content, label_column="label", annotator_column="annotator")

    assert votes(study) == [("1", "p", "positive")]
    assert [row.reason for row in origin.rejections.all()] == [
        "The study has no tweet with the id 2.",
        "The tweet 1 has a different vote by p already.",
    ]


def test_label_studios_annotations_come_as_votes(study):
    def annotation(user, choice, **more):
        return {"completed_by": user, "result": [{"value": {"choices": [choice]}}], **more}

    annotations = [annotation(1, "Hate"), annotation(2, "Fine", was_cancelled=True)]
    task = {"id": 1, "data": {"text": "a", "tweet_id": "77"}, "annotations": annotations}

    import_file(study, json.dumps([task]), "a.json", vote_columns=["votes"], positive=["hate"])

    assert votes(study) == [("77", "user 1", "positive")]


@pytest.mark.django_db(transaction=True)
def test_imported_labels_train_the_model():
    study = new_study(0, audit=0)
    rows = [(id, text, truth(text) if n < 50 else "") for n, (id, text) in enumerate(tweets(100))]

    import_file(study, delimited([("id", "text", "label"), *rows]), label_column="label")
    run_jobs()

    first = Person(study, "annotator", "annotator").next()
    assert truth(first["tweet"]["text"]) == first["suggestion"]["label"] == "positive"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("doccano.csv", "id,text,label\n1,a,abuse#hate\n"),
        ("studio.csv", delimited([("id", "text", "label"), ("1", "a", json.dumps(BOTH))])),
        (
            "studio.json",
            json.dumps([{"id": 1, "text": "a", "label": BOTH, "annotator": 1, "annotation_id": 1}]),
        ),
    ],
)
def test_one_positive_among_several_choices_is_enough(study, name, content):
    import_file(study, content, name, label_column="label", positive=["hate"])

    assert labels(study) == {"1": 1}


def test_a_misspelt_positive_value_shows_among_those_taken_as_no(study):
    content = "id,text,class\n1,a,hate\n2,b,abusive\n3,c,fine\n"

    origin = import_file(study, content, label_column="class", positive=["hate", "abusiv"])

    assert origin.notices == ["tweets.csv: These labels are taken to mean no: 'abusive', 'fine'."]


def test_labels_join_texts_whose_spacing_a_spreadsheet_has_changed(study):
    import_rows(study, [("1", "two\nlines ")])

    import_file(study, 'id,text,label\r\n1,"two\r\nlines",1\r\n', label_column="label")

    assert [(row["text"], row["label"]) for row in exported(study)] == [("two\nlines ", 1)]


@pytest.mark.django_db(transaction=True)
def test_a_later_file_adds_translations_and_overwrites_none(study, expert):
    import_file(study, "id,text,translation\n1,hola,hello\n2,sí,\n")
    run_jobs()

    (notice,) = import_file(study, "id,translation\n1,hi\n2,yes\n").notices
    run_jobs()

    assert [row["translation"] for row in exported(study)] == ["hello", "yes"]
    assert "have kept it" in notice
    assert len(expert.page("tweets/?q=yes").context["listings"]) == 1


BY_ANNOTATOR = {"label_column": "vote", "annotator_column": "who"}


@pytest.mark.parametrize("spelling", ["anna lee", "ANNA  LEE", "Ａnna Lee"])
@pytest.mark.parametrize("is_same_file", [True, False])
def test_spellings_of_a_name_are_one_annotator(study, spelling, is_same_file):
    header, first_rows = "id,text,who,vote\n", "1,a,Anna Lee,1\n1,a,Ben,0\n"
    later_rows = f"1,a,{spelling},1\n2,b,{spelling},0\n"

    for rows in [first_rows + later_rows] if is_same_file else [first_rows, later_rows]:
        import_file(study, header + rows, **BY_ANNOTATOR)

    assert labels(study) == {"1": None, "2": 0}
    assert [annotator for _, annotator, _ in votes(study)] == ["Anna Lee", "Ben", "Anna Lee"]


def test_a_contrary_vote_under_another_spelling_is_rejected(study):
    origin = import_file(study, "id,text,who,vote\n1,a,Anna,1\n1,a,anna,0\n", **BY_ANNOTATOR)

    assert origin.rejections.get().reason == "The tweet 1 has a different vote by Anna already."
