"""Recognition of each command's output by its content, including that of earlier releases."""

import csv
import hashlib
import json
import re
import struct
import zlib
from functools import partial
from pathlib import Path
from zipfile import ZipFile

from annotator.core.outputs import OutputType
from annotator.corpus import rejections
from annotator.corpus.limits import MAX_LINE_LENGTH
from annotator.experiments.latex import is_latex_table
from annotator.exports.choices import ROWS, Choices
from annotator.exports.columns import columns_of
from annotator.reports.charts.canvas import INK
from modeling.experiments.results import Table

EXPORT_REQUIRED_COLUMNS = {"id", "status", "paper_label", "picked_by", "duplicate_of"}
SCORE_COLUMNS = ["id", "text", "probability", "label", "subcategories", "reasons"]
DETECTOR_CARD_KEYS = {"study", "version", "made_at", "question", "list_versions", "thresholds_by"}
PNG_DOTS_PER_INCH = 200
POINTS_PER_INCH = 72


def _read_prefix(path: Path) -> bytes:
    """Return the start of `path`: all of a chart, a results table or a detector card."""
    with path.open("rb") as file:
        return file.read(MAX_LINE_LENGTH)


def _read_csv_header(path: Path) -> list[str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return next(csv.reader([file.readline(MAX_LINE_LENGTH)]))


def _read_workbook_header(path: Path) -> list[str]:
    """Return the first row of an exported workbook, without loading its sheet.

    A workbook that a spreadsheet program has saved has no inline strings, and gives no names.
    """
    with ZipFile(path) as archive:
        if "xl/worksheets/sheet2.xml" in archive.namelist():
            return []
        with archive.open("xl/worksheets/sheet1.xml") as sheet:
            first_row = sheet.read(MAX_LINE_LENGTH).partition(b"</row>")[0]
    return re.findall(r"<is><t>(.*?)</t></is>", first_row.decode())


def _read_column_names(path: Path) -> list[str]:
    match path.suffix.lower():
        case ".jsonl":
            return list(json.loads(_read_prefix(path).partition(b"\n")[0]))
        case ".xlsx":
            return _read_workbook_header(path)
        case ".parquet":
            import pyarrow.parquet  # Imported here, since it is slow to load.

            return list(pyarrow.parquet.read_schema(path).names)
        case _:
            return _read_csv_header(path)


def _is_export(path: Path) -> bool:
    """Return whether `path` is a bundle, or a table with no column that exports lack."""
    if path.suffix.lower() == ".zip":
        return _is_bundle(path)
    known_columns = {name for rows in ROWS for name in columns_of(Choices(rows=rows), [])}
    return EXPORT_REQUIRED_COLUMNS <= set(_read_column_names(path)) <= known_columns


def _is_bundle(path: Path) -> bool:
    """Return whether `path` is a bundle with no added file and an unedited datasheet."""
    with ZipFile(path) as archive:
        lines = archive.read("SHA256SUMS").decode().splitlines()
        checksums = {name: checksum for checksum, name in map(str.split, lines)}
        return (
            set(archive.namelist()) == {*checksums, "SHA256SUMS"}
            and "agreement.json" in checksums
            and hashlib.sha256(archive.read("DATASHEET.md")).hexdigest()
            == checksums["DATASHEET.md"]
        )


def _is_detector(path: Path) -> bool:
    if path.suffix.lower() == ".json":
        return json.loads(_read_prefix(path)).keys() >= DETECTOR_CARD_KEYS
    with ZipFile(path) as archive:
        return {"about.npy", "rarity.npy", "probe.npy"} <= set(archive.namelist())


def _is_chart(path: Path, *, size_inches: tuple[float, float]) -> bool:
    """Return whether `path` is a Matplotlib chart of `size_inches` whose axes have colour `INK`."""
    content, rgb = _read_prefix(path), bytes.fromhex(INK.removeprefix("#"))
    if b"Matplotlib" not in content:
        return False
    width, height = (f"{inches * POINTS_PER_INCH:g}" for inches in size_inches)
    match path.suffix.lower():
        case ".svg":
            return f'viewBox="0 0 {width} {height}"'.encode() in content and INK.encode() in content
        case ".pdf":
            streams = re.findall(rb">>\nstream\n(.*?)\nendstream", content, re.DOTALL)
            colour = [f"{channel / 255:.10f}".encode() for channel in rgb]
            return f"/MediaBox [ 0 0 {width} {height} ]".encode() in content and any(
                set(colour) <= set(zlib.decompress(stream).split()) for stream in streams
            )
        case _:
            from matplotlib.image import imread  # Imported here, since it is slow to load.

            expected_size = tuple(round(inches * PNG_DOTS_PER_INCH) for inches in size_inches)
            if struct.unpack(">II", content[16:24]) != expected_size:
                return False
            pixels = (imread(path)[..., :3] * 255).round()
            return bool((pixels == list(rgb)).all(axis=-1).any())


def _is_results_table(path: Path, *, table: Table) -> bool:
    """Return whether `path` is a CSV with the columns of `table`, or LaTeX with its title."""
    if path.suffix == ".tex":
        return is_latex_table(_read_prefix(path).decode(), title=table["title"])
    return [name for name in _read_csv_header(path) if not name.endswith(", SD")] == table[
        "columns"
    ]


def get_result_type(file_name: str, tables: list[Table]) -> OutputType:
    """Return the type of the file that `evaluate` writes as `file_name`."""
    for table in tables:
        if file_name in (f"{table['key']}.csv", f"{table['key']}.tex"):
            return OutputType("a table from evaluate", partial(_is_results_table, table=table))
    return OutputType("a figure from evaluate", partial(_is_chart, size_inches=(5.6, 4.2)))


REJECTED_ROWS = OutputType(
    "a file of rejected rows", lambda path: _read_csv_header(path) == rejections.FIELDS
)
EXPORT = OutputType("an unedited export", _is_export)
SCORES = OutputType("a file of scores", lambda path: _read_column_names(path) == SCORE_COLUMNS)
DETECTOR = OutputType("a detector or its card", _is_detector)
SIMULATION_PLOT = OutputType("a plot from simulate", partial(_is_chart, size_inches=(7, 4)))
