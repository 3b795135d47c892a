"""An import's job, from its stored files to tweets that are ready to label."""

from django.db import transaction
from django.db.models import Q

from annotator.core.database import refresh_statistics
from annotator.core.errors import Refused
from annotator.corpus.annotator_names import AnnotatorNames
from annotator.corpus.columns import listed
from annotator.corpus.discarding import discard_unready
from annotator.corpus.folding import fold_new_tweets
from annotator.corpus.limits import MAX_ROWS
from annotator.corpus.models import Import, ImportedVote, Repeat, Tweet
from annotator.corpus.selectors import ready_imports
from annotator.corpus.services import note_change
from annotator.corpus.signals import tweets_imported
from annotator.corpus.uploads import Reading, using_up
from annotator.corpus.writing import adopt_translations, write_batch
from annotator.jobs.models import Job
from annotator.jobs.services import report, runs_again
from annotator.studies.selectors import current_codebook, locked_study
from annotator.studies.subcategories import name_for

BATCH = 5000
SHARE_SPENT_READING = 0.7


def load_import(origin: Import, job: Job) -> None:
    with using_up(origin, job):
        if not origin.is_ready and not origin.is_withdrawn:
            _load_all_or_none(origin, job)
    adopt_translations(origin, job)
    tweets_imported.send(sender=Import, origin=origin)


def _load_all_or_none(origin: Import, job: Job) -> None:
    try:
        discard_unready(job)
        _load(origin, job)
    except Exception as error:
        if not runs_again(job, error):  # If it does, that run begins by discarding.
            discard_unready(job)
        raise


def _load(origin: Import, job: Job) -> None:
    reading = Reading(origin, origin.study)
    options = reading.options
    earlier_votes = ImportedVote.objects.filter(origin__in=ready_imports(origin.study))
    annotator_names = AnnotatorNames(earlier_votes.values_list("annotator", flat=True).distinct())
    for name, rows, share in reading.batches(BATCH):
        progress = share * SHARE_SPENT_READING
        write_batch(
            origin, job, name=name, rows=rows, annotator_names=annotator_names, progress=progress
        )
        if origin.rows > MAX_ROWS:
            raise Refused(f"It is over the limit of {MAX_ROWS:,} rows. Import it in parts.")
    if options.positive and not options.negative and not origin.votes.filter(value=1).exists():
        raise Refused(
            f"No label is {' or '.join(map(repr, options.positive))}. Check the spelling or, "
            "if all are negative, name the negative values too."
        )
    origin.listed_subcategories = sorted(reading.listed_subcategories)
    origin.notices += reading.notices + _unknown_subcategories(origin)
    folded = fold_new_tweets(origin, job)
    origin.imported -= folded
    origin.duplicates += folded
    if origin.rows >= BATCH:
        refresh_statistics(Tweet, ImportedVote)
    with transaction.atomic():
        report(job)
        locked_study(origin.study_id)
        if not origin.is_flagged:
            _adopt_flagged(origin)
        origin.is_ready = True
        origin.save()
        note_change(origin.study, returns_tweets=False)


def _unknown_subcategories(origin: Import) -> list[str]:
    given = {
        *origin.listed_subcategories,
        *map(name_for, origin.options.get("subcategory_columns", ())),
    }
    unknown = sorted(given.difference(current_codebook(origin.study).subcategory_names))
    notice = f"The codebook lacks these sub-categories, so they get no model: {listed(unknown)}."
    return [notice] * bool(unknown)


def _adopt_flagged(origin: Import) -> None:
    """Flagged tweets that it holds become its own, or its audit sample would lack them."""
    for flagged in ready_imports(origin.study).filter(is_flagged=True):
        held = Q(repeats__origin=origin) | Q(copies__origin=origin)
        pks = set(flagged.tweets.filter(held).values_list("pk", flat=True))
        Tweet.objects.filter(pk__in=pks).update(origin=origin)
        Repeat.objects.bulk_create(Repeat(origin=flagged, tweet_id=pk) for pk in pks)
