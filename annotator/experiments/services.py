"""Starting an experiment on a study's labels as they stand."""

from dataclasses import asdict
from typing import IO, Any

from django.db import transaction

from annotator.accounts.models import User
from annotator.core.database import snapshot
from annotator.corpus.options import NO_COLUMN, Options
from annotator.experiments.labelled_files import read_labelled
from annotator.experiments.models import Experiment
from annotator.experiments.outside_scores import read_flags
from annotator.experiments.running import checked, record_of
from annotator.jobs.models import Lane
from annotator.jobs.services import MOST_WAITING, enqueue
from annotator.labeling.subcategories import known_subcategories
from annotator.lexicons.entries import read_entries
from annotator.lexicons.lists import CUE_KINDS, current_versions, lexicons_of
from annotator.reports.samples import all_labelled
from annotator.studies.models import Study
from annotator.studies.selectors import current_codebook
from modeling.experiments.plan import Labelled, Plan
from modeling.names.recognising import NER_MODEL

TASK = "annotator.experiments.tasks.experiment"


def read_choices(
    *,
    training: IO[bytes] | None = None,
    groups: IO[bytes] | None = None,
    individuals: IO[bytes] | None = None,
    ner: bool = False,
    **others: Any,
) -> dict[str, Any]:
    """Arguments for `start_experiment`, from what a researcher has chosen and uploaded."""
    options = Options(label_column="label", id_column=NO_COLUMN)
    names = [read_entries("group", it, it.name) if it else [] for it in (groups, individuals)]
    return others | {
        "outside": training and read_labelled(training, options).data,
        "automatic_names": names if groups or individuals else None,
        "ner_model": NER_MODEL * ner,
    }


def start_experiment(
    *,
    study: Study,
    author: User,
    scores: IO[bytes] | None = None,
    threshold: float | None = None,
    **choices: Any,
) -> Experiment:
    """`choices` are fields of `Plan`. Unsettled tweets are left out."""
    with snapshot():
        sample, versions = all_labelled(study), current_versions(study)
        known, offered = (
            known_subcategories(study, settled=True),
            current_codebook(study).subcategories,
        )
    answers = {
        it["name"]: [known.get(pk, {}).get(it["name"]) for pk in sample.keys] for it in offered
    }
    settled = [at for at, label in enumerate(sample.labels) if label is not None]
    data = Labelled(sample.texts, [label or 0 for label in sample.labels], answers).rows(settled)
    ids, texts = [sample.ids[at] for at in settled], data.texts
    flagged = scores and read_flags(scores, ids=ids, texts=texts, threshold=threshold)
    plan = checked(Plan(data, lexicons_of(study, versions), flagged=flagged or None, **choices))
    record = record_of(plan) | {
        "lists": {kind: versions[kind] for kind in CUE_KINDS},
        "caveat": sample.caveat,
        "unsettled": len(sample.ids) - len(ids),
    }
    inputs = Experiment.packed({"ids": ids, "plan": asdict(plan)})
    return _queue(study, author=author, inputs=inputs, record=record)


def run_again(*, experiment: Experiment, author: User) -> Experiment:
    """On the labels and lists that it used, whatever has changed since."""
    same = {"inputs": Experiment.packed(experiment.unpacked()), "record": experiment.record}
    return _queue(experiment.study, author=author, repeats=experiment, **same)


@transaction.atomic
def _queue(study: Study, **fields: Any) -> Experiment:
    job = enqueue(study=study, task=TASK, lane=Lane.BULK, limit=MOST_WAITING)
    return study.experiments.create(job=job, **fields)
