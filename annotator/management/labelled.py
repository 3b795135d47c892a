"""Arguments that several commands share, and the reading of a labelled file."""

from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from annotator.core.database import migrate_if_needed
from annotator.corpus.options import NO_COLUMN, Options, listed_values
from annotator.experiments.labelled_files import read_labelled
from annotator.lexicons.lists import current_versions, lexicons_of
from annotator.studies.selectors import study_named
from modeling.experiments.plan import Labelled
from modeling.features.lexicons import Lexicons


def add_arguments(parser: CommandParser) -> None:
    parser.add_argument("path", metavar="FILE", type=Path, help="with the columns text and label")
    add = parser.add_argument_group("reading the file").add_argument
    add("--text-column", default="", metavar="NAME")
    add("--label-column", default="label", metavar="NAME")
    add("--positive", type=listed_values, default=[], metavar="VALUES", help="default: 1, yes")
    _add_format_arguments(add)


def add_reading_arguments(parser: CommandParser) -> None:
    about = "Columns are found by their usual names. 'none' says that there is no such column."
    add = parser.add_argument_group("reading the file", about).add_argument
    for role in ("text", "id", "time", "author", "language", "translation"):
        add(f"--{role}-column", metavar="NAME")
    add("--date-order", choices=["dmy", "mdy"], help="for dates such as 01/02/2024")
    _add_format_arguments(add)


def _add_format_arguments(add: Callable[..., object]) -> None:
    add("--encoding", metavar="NAME", help="such as windows-1252 (default: UTF-8)")
    add("--sheet", metavar="NAME", help="of an Excel workbook")


def add_detector_arguments(parser: CommandParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--detector", type=int, metavar="N", help="a version (default: from all the labels so far)")
    add("--no-embeddings", action="store_true", help="words and cues alone: far quicker")


def add_subcategory_arguments(parser: CommandParser) -> None:
    add = parser.add_argument_group("sub-categories", "They go with the label column.").add_argument
    add("--subcategory-column", metavar="NAME", help="it holds their names")
    about = "a 0/1 column for each, separated by commas"
    add("--subcategory-columns", metavar="NAMES", action="extend", type=listed_values, help=about)


def options(given: dict[str, Any]) -> Options:
    return Options(**{it.name: given[it.name] for it in fields(Options) if given.get(it.name)})


def read(
    command: BaseCommand, path: Path, options: Options, *, needs_ids: bool = False
) -> tuple[list[str], Labelled]:
    with path.open("rb") as file:
        ids, data, notices = read_labelled(
            file, replace(options, id_column="" if needs_ids else NO_COLUMN)
        )
    for notice in notices:
        command.stderr.write(f"{path.name}: {notice}")
    return ids, data


def lexicons(slug: str) -> Lexicons:
    migrate_if_needed()
    study = study_named(slug)
    return lexicons_of(study, current_versions(study))
