"""A command replaces only its own kind of output, and never an input."""

import io
import zipfile
from pathlib import Path

import numpy as np
import pytest
from django.core.management import call_command
from matplotlib.figure import Figure

from annotator.exports.choices import FORMATS
from annotator.exports.formats import TABLE_SUFFIXES
from annotator.jobs.running import run_here
from tests.support.files import WRITERS, delimited, zipped
from tests.support.samples import labelled
from tests.support.team import import_file, new_study

USER_TABLE = [("id", "text", "label"), ("1", "Soup tonight", "0")]
# Each command line, with {} for the output path.
IMPORT = "import_tweets flood --rejected {} input.csv"
EXPORT = "export_study flood {}"
SCORE = "score flood input.csv {} --no-embeddings"
EXPORT_MODEL = "export_model flood {} --no-embeddings"
SIMULATE = "simulate input.csv --order random --plot {}"
EVALUATE = "evaluate input.csv --models elastic_net --seeds 1 --out {}"
COMMANDS_AND_SUFFIXES = [
    (IMPORT, ".csv"),
    *((EXPORT, f".{format}") for format in FORMATS),
    *((SCORE, suffix) for suffix in TABLE_SUFFIXES),
    *((EXPORT_MODEL, suffix) for suffix in (".npz", ".json")),
    *((SIMULATE, suffix) for suffix in (".svg", ".png", ".pdf")),
]


def run_job(job, _title):
    run_here(job)


@pytest.fixture(autouse=True)
def _working_directory(tmp_path, monkeypatch):
    """Create the study `flood`, and change to a directory that contains `input.csv`."""
    # A worker thread would not see the test's transaction.
    monkeypatch.setattr("annotator.management.base.see_done", run_job)
    monkeypatch.chdir(tmp_path)
    Path("input.csv").write_bytes(delimited(labelled(60)))
    import_file(new_study(0), delimited(labelled(60)), label_column="label")


def run_command(command_line, output_path):
    stdout = io.StringIO()
    call_command(*command_line.format(output_path).split(), stdout=stdout, stderr=io.StringIO())
    return stdout.getvalue()


def write_user_file(path):
    """Write a valid file, in the format of `path`'s suffix, that no command wrote."""
    if path.suffix in WRITERS:
        path.write_bytes(WRITERS[path.suffix](USER_TABLE))
    elif path.suffix == ".npz":
        np.savez(path, weights=[1, 2])
    elif path.suffix == ".tex":
        path.write_text("\\begin{table}\n\\centering\n\\caption{My results}\n\\end{table}\n")
    else:
        figure = Figure(figsize=(7, 4))
        figure.subplots().plot([1, 2])
        figure.savefig(path, dpi=200)


def assert_not_overwritten(path, command_line, output_path, message="Refusing to overwrite"):
    content = path.read_bytes()
    with pytest.raises(SystemExit, match=message):
        run_command(command_line, output_path)
    assert path.read_bytes() == content


@pytest.mark.parametrize(("command_line", "suffix"), COMMANDS_AND_SUFFIXES)
def test_user_file_is_not_overwritten(command_line, suffix):
    write_user_file(path := Path(f"user{suffix}"))

    assert_not_overwritten(path, command_line, path)


@pytest.mark.parametrize(("command_line", "suffix"), COMMANDS_AND_SUFFIXES)
def test_own_earlier_output_is_replaced(command_line, suffix):
    run_command(command_line, path := Path(f"output{suffix}"))
    earlier_inode = path.stat().st_ino

    run_command(command_line, path)

    assert path.stat().st_ino != earlier_inode


@pytest.mark.parametrize("format", FORMATS)
def test_export_replaces_an_export_with_other_options(format):
    run_command(EXPORT + " --public", f"output.{format}")

    assert run_command(EXPORT, f"output.{format}").startswith("Wrote 60 tweets")


def test_empty_file_is_replaced():
    (path := Path("output.csv")).touch()

    run_command(EXPORT, path)

    assert path.stat().st_size > 0


@pytest.mark.parametrize(("first", "second"), [(EXPORT, SCORE), (SCORE, EXPORT), (EXPORT, IMPORT)])
def test_output_of_another_command_is_not_overwritten(first, second):
    run_command(first, path := Path("output.csv"))

    assert_not_overwritten(path, second, path)


def test_export_with_an_added_column_is_not_overwritten():
    run_command(EXPORT, path := Path("output.csv"))
    path.write_bytes(path.read_bytes().replace(b"\r\n", b",remark\r\n"))

    assert_not_overwritten(path, EXPORT, path)


def test_bundle_with_a_completed_datasheet_is_not_overwritten():
    run_command(EXPORT, path := Path("output.zip"))
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    path.write_bytes(zipped(members | {"DATASHEET.md": members["DATASHEET.md"] + b"Licence"}))

    assert_not_overwritten(path, EXPORT, path)


@pytest.mark.parametrize("create_link", [None, Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize("command_line", [IMPORT, SCORE])
def test_input_is_not_overwritten_even_if_it_is_an_earlier_output(command_line, create_link):
    run_command(command_line, input_path := Path("earlier.csv"))
    output_path = Path("link.csv") if create_link else input_path.absolute()
    if create_link:
        create_link(output_path, input_path)

    command_line = command_line.replace("input.csv", input_path.name)
    assert_not_overwritten(input_path, command_line, output_path, "is the input file earlier.csv")


@pytest.mark.parametrize("create_link", [Path.symlink_to, Path.hardlink_to])
def test_link_to_a_user_file_is_not_overwritten(create_link):
    write_user_file(path := Path("user.svg"))
    create_link(Path("link.svg"), path)

    assert_not_overwritten(path, SIMULATE, "link.svg")


def test_dangling_symlink_is_not_overwritten():
    Path("link.csv").symlink_to("unmounted/data.csv")

    with pytest.raises(SystemExit, match="not a regular file"):
        run_command(EXPORT, "link.csv")


@pytest.mark.long
@pytest.mark.parametrize("name", ["models.csv", "models.tex", "roc-80.png"])
def test_evaluate_writes_nothing_if_it_would_overwrite_a_user_file(name):
    Path("results").mkdir()
    write_user_file(path := Path("results", name))

    assert_not_overwritten(path, EVALUATE, "results")
    assert list(Path("results").iterdir()) == [path]


@pytest.mark.long
def test_evaluate_does_not_overwrite_its_input():
    path = Path("input.csv").rename("models.csv")

    assert_not_overwritten(path, EVALUATE.replace("input", "models"), ".", "is the input file")


@pytest.mark.long
def test_evaluate_replaces_its_earlier_results():
    run_command(EVALUATE, "results")

    run_command(EVALUATE.replace("elastic_net --seeds 1", "elastic_net ridge --seeds 2"), "results")

    assert "Ridge" in Path("results/models.csv").read_text(encoding="utf-8")
