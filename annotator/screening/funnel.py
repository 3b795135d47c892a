"""What each step of the funnel has set aside, and a researcher's changes to it."""

from collections import Counter
from dataclasses import dataclass
from typing import IO, Any

from django.db.models import Count

from annotator.core.errors import Refused
from annotator.corpus.models import Step
from annotator.corpus.readers import faults_in
from annotator.corpus.selectors import ready_imports, screening_of, tweets_of
from annotator.jobs.models import Job
from annotator.screening import services
from annotator.screening.negativity import read_dictionary
from annotator.screening.translation_notices import get_translation_notices
from annotator.studies.models import Study


@dataclass(frozen=True)
class Funnel:
    total: int
    left: int
    set_aside: dict[str, int]
    languages: list[tuple[str, int]]
    is_busy: bool
    errors: list[str]
    translation_notices: list[str]


def languages_of(study: Study) -> list[tuple[str, int]]:
    """Return each language with its count of distinct tweets, the commonest first.

    A language in the filter is listed even with no tweets, so that it can be seen and removed.
    """
    counts = Counter(dict.fromkeys(screening_of(study).languages, 0))
    for import_counts in ready_imports(study).values_list("languages", flat=True):
        counts.update(import_counts)
    return counts.most_common()


def funnel(study: Study) -> Funnel:
    by_step = Counter(dict(tweets_of(study).values_list("set_aside").annotate(n=Count("*"))))
    jobs = study.jobs.filter(task__in=[services.REFOLD, services.SIFT, services.TRANSLATE])
    return Funnel(
        total=by_step.total(),
        left=by_step[""],
        set_aside={step: by_step[step] for step in Step.values},
        languages=languages_of(study),
        is_busy=any(not job.is_finished for job in jobs),
        errors=[job.error for job in jobs if job.state == Job.State.FAILED],
        translation_notices=get_translation_notices(study),
    )


def change_funnel(*, study: Study, dictionary: IO[bytes] | None = None, **changes: Any) -> None:
    """Keeping only a misspelt language would set every tweet aside, so that is refused."""
    for code in set(changes.get("languages", ())) - dict(languages_of(study)).keys():
        raise Refused(f"No tweet has been found to be in the language {code[:20]!r}.")
    if dictionary:
        with faults_in(dictionary.name):
            changes["dictionary"] = read_dictionary(dictionary)
    services.configure_screening(study=study, **changes)
