"""The check that keeps a command from overwriting its inputs, or files that it did not write."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from annotator.core.errors import Refused


class OutputType(NamedTuple):
    """A type of file that a command writes."""

    description: str  # Completes "it is not …".
    matches: Callable[[Path], bool]  # May raise any parser's error for a file of another type.


def check_output_path(
    path: Path, output_type: OutputType, input_paths: Iterable[Path] = ()
) -> None:
    """Raise `Refused` unless `path` is missing, empty, or an `output_type` that is not an input.

    Symbolic and hard links are compared by the file that they refer to.
    """
    if not path.exists(follow_symlinks=False):
        return
    if reason := _find_conflict(path, output_type, input_paths):
        raise Refused(
            f"Refusing to overwrite {path}: {reason}. Choose another output path, or move the file."
        )


def _find_conflict(path: Path, output_type: OutputType, input_paths: Iterable[Path]) -> str:
    """Return why the existing `path` must not be overwritten, or "" if it may be."""
    if not path.is_file():
        return "it is not a regular file"
    for input_path in input_paths:
        if input_path.exists() and path.samefile(input_path):
            return f"it is the input file {input_path}"
    try:
        is_replaceable = path.stat().st_size == 0 or output_type.matches(path)
    except Exception:  # A file that cannot be parsed is of an unknown type, so it is kept.
        is_replaceable = False
    return "" if is_replaceable else f"it is not {output_type.description}"
