"""A study as a file. Every export, however it is asked for, is written here."""

from array import array
from collections.abc import Callable, Iterator
from itertools import chain
from typing import BinaryIO

from django.db import transaction
from django.utils import timezone

from annotator.activity.log import record
from annotator.activity.models import Topic
from annotator.core.database import snapshot
from annotator.exports.choices import Choices
from annotator.exports.disguise import Disguise
from annotator.exports.formats import write_table
from annotator.exports.formats.cells import Row
from annotator.exports.layout import Layout
from annotator.exports.records import Records
from annotator.exports.selection import check_exportable, chosen_keys
from annotator.studies.models import Study
from annotator.studies.selectors import locked_study

BATCH = 5000


def export_study(
    *,
    study: Study,
    out: BinaryIO,
    choices: Choices,
    on_progress: Callable[[float], None] = lambda _: None,
) -> int:
    """Write one moment of the study, and return how many rows that was.

    `on_progress` is called inside the snapshot, so it cannot write on this connection.
    """
    disguise = Disguise(study)
    with snapshot():
        study = Study.objects.get(pk=study.pk)  # Its settings are of that moment too.
        keys = array("q", chosen_keys(study, choices).order_by("pk").iterator())
        check_exportable(study, choices, tweets=len(keys))
        records = Records(study, label_copies=choices.label_copies, public=choices.public)
        layout = Layout(choices, records.subcategories, disguise)

        def tweets() -> Iterator[Row]:
            for at in range(0, len(keys), BATCH):
                on_progress(at / len(keys))
                yield from records.of(keys[at : at + BATCH])

        if choices.format == "zip":
            # Here, so that other exports do not wait for SciPy to load.
            from annotator.exports.bundle import write_bundle

            count = write_bundle(study, tweets(), layout, out)
        else:
            rows = chain.from_iterable(map(layout.rows, tweets()))
            count = write_table(rows, out, suffix=f".{choices.format}", columns=layout.columns)
    with transaction.atomic():
        Study.objects.filter(pk=locked_study(study.pk).pk).update(exported_at=timezone.now())
        record(Topic.EXPORTS, study.pk, f"Exported {choices.file_name(study.slug)}")
    return count
