"""The files in the storage that rows refer to."""

import re
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models import Q

from annotator.backups.tables import Tables, columns_of, quote
from annotator.jobs.models import Job

# A file's name begins with a random token, which a column of one of these names holds.
NAMING_COLUMNS = {"stored_as", "files"}
UPLOAD_TABLES = ("corpus_import", "detection_scoring")
TOKEN = re.compile("[0-9a-f]{64}")
NAME = re.compile(rf"\w+/({TOKEN.pattern})[\w.-]*", re.ASCII)


def path_of(name: str) -> Path:
    return Path(settings.MEDIA_ROOT, name)


def stored_names(tables: Tables) -> list[str]:
    tokens = set()
    with connection.cursor() as cursor:
        for name, table in tables.items():
            for column in NAMING_COLUMNS.intersection(columns_of(table)):
                cursor.execute(f"SELECT CAST({quote(column)} AS text) FROM {quote(name)}")
                tokens |= {it for (text,) in cursor.fetchall() for it in TOKEN.findall(text or "")}
    present = (f"{path.parent.name}/{path.name}" for path in path_of("").glob("*/*"))
    return sorted(it[0] for it in map(NAME.fullmatch, present) if it and it[1] in tokens)


def get_excluded_uploads(tables: Tables) -> set[str]:
    """Return the names of uploads that may hold erased text, or that no job will read.

    An upload is the unfiltered file, so any upload of a study with an erasure may hold such text.
    """
    if "removal_erasure" not in tables:
        return set()
    erased_studies = tables["removal_erasure"]._default_manager.values("study")
    is_excluded = Q(study__in=erased_studies) | Q(job__state__in=Job.FINISHED)
    names: set[str] = set()
    for table_name in UPLOAD_TABLES:
        uploads = tables[table_name]._default_manager.filter(is_excluded)
        for files in uploads.values_list("files", flat=True):
            names.update(file["stored_as"] for file in files)
    return names
