"""A datasheet, under the headings of Gebru et al., "Datasheets for Datasets" (2021)."""

from collections import Counter
from importlib.metadata import version
from typing import Any, NamedTuple

from django.db.models import F, Max, Min, Sum
from django.utils import timezone

from annotator.corpus.mapping.times import moment
from annotator.corpus.models import Step
from annotator.corpus.selectors import ready_imports, tweets_of
from annotator.exports.bundle.prose import literal, markdown
from annotator.exports.choices import Choices
from annotator.labeling.models import Case
from annotator.labeling.selectors import counted_votes
from annotator.reports.prevalence import audit
from annotator.screening.funnel import funnel
from annotator.studies.models import Study
from annotator.studies.selectors import current_codebook

PICKS = {
    "random": "Drawn at random",
    "model": "Picked by the model",
    "lighter_mix": "Drawn for a lighter mix",
    "imported": "Imported",
}


class Contents(NamedTuple):
    """What went into the bundle."""

    rows: Counter[str]  # By split.
    statuses: Counter[str]  # Of tweets.
    labels: Counter[tuple[str | None, int | None]]  # Tweets, by `picked_by` and label.

    @property
    def has_model_picks(self) -> bool:
        return any(
            picked_by in (Case.Pick.MODEL, Case.Pick.LIGHTER_MIX) for picked_by, _ in self.labels
        )


def datasheet(study: Study, choices: Choices, contents: Contents, agreement: str) -> str:
    codebook, steps = current_codebook(study), funnel(study)
    posted = tweets_of(study).aggregate(first=Min("posted"), last=Max("posted"))
    context = {
        "study": study,
        "name": literal(study.name),
        "question": literal(codebook.question),
        "subcategories": [literal(it["title"]) for it in codebook.subcategories],
        "choices": choices,
        "now": timezone.now(),
        "version": version("second-round"),
        "rows": contents.rows.total(),
        "statuses": contents.statuses.most_common(),
        "picks": _picks(contents),
        "has_model_picks": contents.has_model_picks,
        "sources": [
            ("" if choices.public else literal(origin.name), origin)
            for origin in ready_imports(study).order_by("pk")
        ],
        "erased": study.erasures.aggregate(count=Sum(F("erased") + F("copies")))["count"],
        "has_flagged": ready_imports(study).filter(is_flagged=True).exists(),
        "posted": {end: moment(seconds) for end, seconds in posted.items()},
        "funnel": steps,
        "set_aside": [(Step(step).label, count) for step, count in steps.set_aside.items()],
        "voters": counted_votes(study).values("assignment__member").distinct().count(),
        "agreement": agreement,
        "audit": audit(study),
    }
    return markdown("DATASHEET.md", context)


def _picks(contents: Contents) -> list[dict[str, Any]]:
    found = []
    for picked_by, title in PICKS.items():
        negative, positive = (contents.labels[picked_by, label] for label in (0, 1))
        if total := negative + positive:
            share = positive / total
            found.append({"title": title, "total": total, "positive": positive, "share": share})
    return found
