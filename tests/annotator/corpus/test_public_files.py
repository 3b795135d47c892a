"""Files that other people made. These tests skip where the files are absent."""

import csv
import json

import pytest

from annotator.corpus.mapping import Post
from annotator.corpus.options import Options
from annotator.corpus.readers import delimited
from tests.support.needs import shared
from tests.support.reading import posts, read
from tests.support.team import exported, import_file, new_study


def expected(having):
    files = json.loads(shared("data/formats/expected.json").read_bytes())["files"]
    return {shared(f"data/formats/{name}"): it for name, it in files.items() if having in it}


def test_each_format_gives_its_count_first_id_and_first_text():
    for path, wanted in expected("posts").items():
        found = [row for row in read(path.read_bytes(), path.name) if isinstance(row, Post)]

        assert len({post.id for post in found}) == wanted["posts"], path.name
        assert found[0].id == wanted["first_id"] or wanted["first_id"] is None
        assert found[0].text == wanted.get("first_is_retweet_of", {}).get(
            "text", wanted["first_text"]
        )


def test_csv_spectrum():
    for path, wanted in expected("expected").items():
        with path.open("rb") as file:
            rows = [row.cells for row in delimited.read(file, Options())]

        assert rows == json.loads(shared(f"data/formats/{wanted['expected']}").read_bytes())


@pytest.mark.long
@pytest.mark.parametrize("folder", ["labelled", "pools"])
def test_every_row_of_a_dataset_is_read_with_no_options(folder):
    for path in shared(f"data/{folder}").glob("*.csv"):
        with path.open(encoding="utf-8", newline="") as file:
            wanted = [(row["id"], row["text"]) for row in csv.DictReader(file)]

        assert posts(path.read_bytes()) == wanted, path.name


@pytest.mark.parametrize(("name", "rows"), [("boston_t6", 10_012), ("boston_t26", 1000)])
def test_the_boston_files_import_with_no_options(name, rows):
    study = new_study(0)

    origin = import_file(study, shared(f"data/crisis/{name}.csv").read_bytes())

    assert (origin.rows, origin.rejected) == (rows, 0)
    assert all(row["id"].isdigit() and row["created_at"] < "2014" for row in exported(study))
