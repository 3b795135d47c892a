import csv
import io
import json
from math import nan

import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command

from annotator.core.errors import Refused
from annotator.corpus.options import Options
from annotator.experiments.downloads import as_csv, as_latex
from annotator.experiments.labelled_files import read_labelled
from annotator.experiments.outside_scores import read_flags
from annotator.lexicons.lists import change_list
from tests.support.files import delimited
from tests.support.samples import labelled, truth
from tests.support.team import import_file, new_study, run_jobs, suggest_all

QUICK = {"models": ["lasso"], "seeds": 2, "seed": 7, "threshold": 0.5}


@pytest.fixture
def study():
    study = new_study(0, audit=0)
    import_file(study, delimited(labelled(40)), label_column="label")
    return study


def finished(person, page):
    assert page.redirect_chain, page.context["form"].errors
    run_jobs()
    return person.browser.get(page.request["PATH_INFO"])


def test_a_result_records_what_it_used_and_repeats_whatever_has_changed_since(study, researcher):
    first = finished(researcher, researcher.submit("experiments/", **QUICK))
    path = f"experiments/{first.context['experiment'].pk}/"
    import_file(study, delimited(labelled(30, seed=1, positive_every=2)), label_column="label")
    change_list(study=study, kind="group", author=None, reason="", add=["blame"])

    again = finished(researcher, researcher.submit(path, again=""))

    assert "Every number is the same" in again.text
    record = again.context["experiment"].record
    assert (record["seed"], record["lists"]["group"], record["caveat"]) == (7, 1, "")
    used = map(json.loads, b"".join(researcher.page(f"{path}labels/")).splitlines())
    assert [tuple(row.values()) for row in used] == labelled(40)[1:]


def test_figures_from_model_picked_tweets_say_so_in_every_download(study, researcher, annotator):
    import_file(study, delimited(labelled(30, seed=1)))
    suggest_all(study)
    annotator.vote(truth(annotator.next()["tweet"]["text"]))

    page = finished(researcher, researcher.submit("experiments/", **QUICK))

    path = f"experiments/{page.context['experiment'].pk}/"
    assert "Left out: " in page.text
    for name in ("", "models.csv", "models.tex", "roc-80.svg"):
        assert b"On model-picked tweets" in b"".join(researcher.page(path + name))
    assert b"".join(researcher.page(f"{path}roc-80.png")).startswith(b"\x89PNG")
    assert researcher.page(f"{path}roc-80.csv").status_code == 404


def test_uploads_give_the_appendices(study, expert):
    scores = delimited(
        [("Tweet ID", "Score"), *((id, "0,9") for id, *_ in labelled(10)[1:])], delimiter=";"
    )
    files = {
        "scores": ContentFile(scores, "a.csv"),
        "training": ContentFile(delimited(labelled(40, seed=1)), "b.csv"),
        "groups": ContentFile("blame", "c.txt"),
    }

    page = finished(expert, expert.submit("experiments/", **QUICK | files | {"seeds": 1}))

    tables = {table["key"]: table["rows"] for table in page.context["results"]["tables"]}
    assert [row[1:3] for row in tables["detectors"]] == [[2, 2], [8, 8]]
    assert len(tables["names"]) == 3


def test_too_few_labels_are_refused_and_a_cancelled_run_says_so(researcher):
    page = researcher.submit("experiments/", **QUICK)
    assert (
        "It was cancelled"
        in researcher.submit(f"experiments/{page.context['experiment'].pk}/", cancel="").text
    )

    researcher.study = new_study(5, "empty")
    researcher.study.members.create(user=researcher.user, is_researcher=True)
    assert "0 positive and 0 negative" in researcher.submit("experiments/", **QUICK).text


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        (["0", "1", "2"], "'0', '1', '2'. Say which"),
        (["hate", "fine"], "Say which"),
        (["0", "1"] * 600 + ["2"], "Line 1202: The label '2'"),
    ],
)
def test_labels_that_are_not_two_known_values_are_refused(labels, cause):
    content = delimited([("text", "label"), *(("a", label) for label in labels)])

    with pytest.raises(Refused, match=cause):
        read_labelled(ContentFile(content, "a.csv"), Options(label_column="label"))


def test_rows_with_no_text_or_no_label_are_counted():
    content = "Text;Label\na;Yes\n;1\nb;\nc;0.0\n"

    _, data, notices = read_labelled(
        ContentFile(content.encode(), "a.csv"), Options(label_column="label")
    )

    assert (data.texts, data.labels, notices[0][-2:]) == (["a", "c"], [1, 0], "2.")


@pytest.mark.parametrize(
    ("content", "outcome"),
    [
        ("id,text,score\n9,a  b,80%\n8,c,NA\n7,d,0\n", [True, None]),
        ("id,prediction\n'1',no\n2,yes\n", [False, True]),
        ("id,text,label\n1,a b,1\n2,c,0\n", [True, False]),
        ("id,label,toxicity\n1,1,0.1\n2,0,0.9\n", "It needs 'score'"),
        ("id,score\n1,high\n", "Line 2: The score 'high'"),
        ("id,score\n1,1\n1,0\n", "Line 3: '1' has a different"),
        ("id,score\n1,80\n2,0.4\n", "80 is no probability"),
        ("id,label,score\n1,hate,0.9\n2,fine,0.8\n", "Every score is .5 or more"),
        ("id,score\n7,1\n", "None of its rows"),
    ],
)
def test_a_detectors_scores(content, outcome):
    def read():
        file = ContentFile(content.encode(), "a.csv")
        return read_flags(file, ids=["1", "2"], texts=["a b", "c"], threshold=None)

    if isinstance(outcome, str):
        with pytest.raises(Refused, match=outcome):
            read()
    else:
        assert read() == outcome


def test_a_threshold_that_no_score_could_reach_is_refused():
    with pytest.raises(Refused, match="must be a number"):
        read_flags(ContentFile(b"id,score\n1,1", "a.csv"), ids=["1"], texts=["a"], threshold=nan)


def command(tmp_path, name, rows, *options):
    (tmp_path / "a.csv").write_bytes(delimited(rows))
    call_command(name, tmp_path / "a.csv", *options, stdout=(out := io.StringIO()))
    return out.getvalue()


def test_a_simulation_gets_no_credit_for_finding_copies(tmp_path):
    rows = labelled(20)
    retweets = [(f"9{id}", f"RT @a: {text}", label) for id, text, label in rows[1:]]

    plain, copied = (
        json.loads(command(tmp_path, "simulate", its, "--order", "random", "--json"))
        for its in (rows, rows + retweets)
    )

    assert len(plain["runs"][0]["found_at"]) == 4
    assert copied == plain | {"copies": 20}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--threshold", "0.3"], "is for --detector-scores"),
        (["--ner", "--automatic-groups", "names.txt"], "but not both"),
    ],
)
def test_an_option_that_would_be_ignored_is_refused(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "names.txt").write_text("blame")

    with pytest.raises(SystemExit, match=cause):
        command(tmp_path, "evaluate", labelled(30), *options)


def test_a_word_from_a_tweet_stays_text_in_csv_and_latex():
    rows = [["@a\\input{x}_😡", {"mean": -0.25, "sd": 0.5}]]
    table = {"key": "a", "title": "80%", "note": "", "columns": ["Feature", "Weight"], "rows": rows}

    assert list(csv.reader(io.StringIO(as_csv(table, "").decode("utf-8-sig")))) == [
        ["Feature", "Weight", "Weight, SD"],
        ["'@a\\input{x}_😡", "-0.25", "0.5"],
    ]
    assert rb"@a\textbackslash{}input\{x\}\_{[}U+1F621] & -0.250 $\pm$ 0.500 \\" in as_latex(
        table, ""
    )
