import json
import socket

import pytest

from tests.support.files import delimited
from tests.support.samples import labelled, tweets, write_csv

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def idle(new_site):
    """No server and no worker is running."""
    site = new_site(is_blank=True)
    site.study("flood", tweets(3))
    (site.folder / "no_text.csv").write_text("id,author\n1,someone\n")
    return site


def test_import_counts_every_row_and_names_the_rejected_ones(idle):
    idle.run("create_study", "counts")
    write_csv(idle.folder / "a.csv", [("1", "one"), ("2", "one"), ("3", "")])
    (idle.folder / "b.jsonl").write_text('{"id": 4, "text": "four"}\n')

    result = idle.attempt("import_tweets", "counts", "a.csv", "b.jsonl", "--json")

    assert result.returncode == 0
    assert json.loads(result.stdout) == {"rows": 4, "imported": 2, "duplicates": 1, "rejected": 1}
    assert result.stderr == "a.csv, line 4: The text is empty.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("import_tweets flood no_text.csv", "no text column among 'id', 'author'"),
        ("import_tweets flood missing.csv", "missing.csv: No such file"),
        ("import_tweets drought flood.csv", "no study named 'drought'"),
        ("create_study flood", "exists already"),
        ("create_study wide --overlap 10", "from 0 to 1"),
        ("add_member flood someone --role boss", "invalid choice: 'boss'"),
        ("sign_in_link nobody", "no user named 'nobody'"),
        ("export_study flood out.txt", "must end in"),
        ("export_study flood out.csv", "No tweet has a vote yet"),
        ("export_study flood missing/out.csv --all", "Cannot write"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(idle, arguments, cause):
    before = set(idle.folder.iterdir())

    result = idle.attempt(*arguments.split())

    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert cause in line
    assert set(idle.folder.iterdir()) == before


def test_a_port_in_use_is_named(idle):
    with socket.create_server(("127.0.0.1", idle.port)):
        result = idle.attempt("start", "--port", idle.port)

    assert result.returncode == 1
    assert (
        result.stderr == f"Error: Port {idle.port} is already in use. Choose another with --port.\n"
    )


@pytest.mark.long
def test_agreement_and_evaluate_print_one_json_object_or_one_line(new_site):
    site = new_site(False)
    (site.folder / "votes.csv").write_text("item,annotator,label\n1,a,x\n1,b,x\n")
    (site.folder / "labels.csv").write_bytes(delimited(labelled(50)))

    agreement = json.loads(site.run("agreement", "votes.csv", "--json"))
    options = ["--models", "lasso", "live", "--seeds", "2", "--json", "--out", "results"]
    models = json.loads(site.run("evaluate", "labels.csv", *options))["models"]

    assert (agreement["fleiss_kappa"], agreement["pairs"][0]["percent_agreement"]) == (None, 100)
    assert list(models) == ["lasso", "live"]
    assert models["lasso"] == dict.fromkeys(
        ["auc", "average_precision", "accuracy", "precision", "recall", "f1"], 1
    )
    assert (site.folder / "results/roc-80.png").exists()
    for command in ("agreement", "evaluate"):
        failed = site.attempt(command, "absent.csv")
        assert (failed.returncode, failed.stderr) == (
            1,
            "Error: absent.csv: No such file or directory.\n",
        )
