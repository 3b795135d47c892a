"""Fitting a version of a study's detector, and storing it."""

import random
from tempfile import TemporaryFile

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from annotator.core.errors import Refused
from annotator.core.files import storing
from annotator.corpus.selectors import screened_tweets, texts_by_key
from annotator.detection.evidence import Evidence, evidence_of
from annotator.detection.models import DetectorVersion
from annotator.detection.services import drop_old_weights
from annotator.jobs.models import Job
from annotator.jobs.services import report
from annotator.learning.embedding import embedder, vectors_for
from annotator.lexicons.lists import entries_of, lexicons_of
from annotator.lexicons.models import Kind
from annotator.reports.samples import PART_IMPORTED, audited_tweets, caveat_for
from annotator.studies.models import Study
from annotator.studies.selectors import current_codebook
from modeling import detection
from modeling.active.embedding import Embedder
from modeling.detection.training import Example, Setting, train

MOST_EXAMPLES = 30_000  # Beyond this, a random sample of the labels.
BACKGROUND = 20_000
# Random draws, too, are no sample of the corpus while one import has had fewer than its share.
UNEVEN = "On all the labels, which are not drawn evenly from the imports"


def fit_version(version: DetectorVersion, job: Job) -> None:
    """On the labels as they stand now, which may be more than when it was asked for."""
    study = job.study
    evidence = evidence_of(study)
    evidence.check_enough()
    its_embedder, trouble = _embedder() if version.wants_embeddings else (None, "")
    setting = Setting(
        lexicons=lexicons_of(study, evidence.list_versions),
        subcategories=evidence.offered,
        slurs=entries_of(study, Kind.SLURS),
        embedder=its_embedder,
        background=_background(study, evidence),
    )
    detector = train(_examples(job, evidence, bool(its_embedder)), setting)
    codebook = current_codebook(study)
    trouble = f"{trouble} {detector.card['trouble']}".strip()
    detector.card |= {
        "study": study.name,
        "version": version.version,
        "made_at": timezone.now().isoformat(timespec="seconds"),
        "question": codebook.question,
        "codebook_version": codebook.version,
        "list_versions": evidence.list_versions,
        "groups": len(setting.lexicons.group),
        "is_sample": len(evidence.labels) > MOST_EXAMPLES,
        **_about_labels(study, evidence, detector.card["thresholds_by"]),
        "trouble": trouble,
    }
    version.card, version.digest = (
        detector.card,
        evidence.digest(with_embeddings=bool(its_embedder)),
    )
    with TemporaryFile() as file:
        detection.save(detector, file)
        with storing(file, "detectors") as version.stored_as, transaction.atomic():
            report(job)
            version.save(update_fields=["card", "digest", "stored_as"])
    drop_old_weights(study)


def _about_labels(study: Study, evidence: Evidence, thresholds_by: str) -> dict[str, str]:
    """What to call all the labels, the random sample, and the one of them that sets thresholds."""
    caveat = caveat_for(study)
    is_all_random = not caveat and evidence.labels.keys() <= evidence.audited
    caveat = caveat or ("" if is_all_random else UNEVEN)
    by_team = study.cases.filter(tweet__in=audited_tweets(study)).count()
    sample = "On the random sample" if 2 * by_team >= len(evidence.audited) else PART_IMPORTED
    is_by_sample = thresholds_by == "random_sample" or is_all_random
    return {"caveat": caveat, "sample": sample, "basis": sample if is_by_sample else caveat}


def _embedder() -> tuple[Embedder | None, str]:
    try:
        return (embedder() if settings.ENCODERS else None), ""
    except Refused as cause:
        return None, f"{cause} Embeddings are left out."


def _examples(job: Job, evidence: Evidence, with_vectors: bool) -> list[Example]:
    keys = sorted(evidence.labels)
    if len(keys) > MOST_EXAMPLES:
        keys = sorted(random.Random(0).sample(keys, MOST_EXAMPLES))
    texts = texts_by_key(keys)
    vectors = vectors_for(job, texts) if with_vectors else {}
    return [
        Example(
            text,
            evidence.labels[pk],
            is_settled=pk not in evidence.unsettled,
            is_random=pk in evidence.audited,
            subcategories=evidence.subcategories.get(pk, {}),
            vector=vectors.get(pk),
        )
        for pk, text in texts.items()
    ]


def _background(study: Study, evidence: Evidence) -> list[str]:
    tweets = screened_tweets(study)
    sample = tweets.filter(random_key__lt=BACKGROUND / max(tweets.count(), 1))
    return [
        text for pk, text in sorted(sample.values_list("pk", "text")) if pk not in evidence.labels
    ]
