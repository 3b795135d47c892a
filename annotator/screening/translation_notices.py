"""What a researcher is told about tweets that lack a reliable translation."""

from django.db.models import Count

from annotator.corpus.mapping.languages import language_name
from annotator.corpus.selectors import ready_imports
from annotator.screening.models import TRANSLATED_STEPS, TranslationRun, UnverifiedTranslation
from annotator.studies.models import Study


def get_translation_notices(study: Study) -> list[str]:
    """Return sentences on unverified translations, and on what the latest run skipped."""
    unverified = UnverifiedTranslation.objects.filter(
        tweet__origin__in=ready_imports(study), tweet__set_aside__in=TRANSLATED_STEPS
    )
    notices = [
        f"Translations that may have been made from the wrong language: {count:,}. "
        f"Translate into {target} again to send those tweets to the server and correct them. "
        "Translations from imported files are kept."
        for target, count in unverified.values_list("target").annotate(Count("pk"))
    ]
    run = TranslationRun.objects.filter(study=study).first() or TranslationRun()
    if run.unsupported_counts:
        counts = sorted(run.unsupported_counts.items(), key=lambda item: (-item[1], item[0]))
        languages = ", ".join(f"{language_name(code)} ({count:,})" for code, count in counts)
        notices.append(f"Not translated, because the server lacks their language: {languages}.")
    if run.rejected_count:
        notices.append(
            f"Not translated, because of the server's --char-limit: {run.rejected_count:,}."
        )
    if run.kept_count:
        notices.append(
            f"Earlier translations that were kept: {run.kept_count:,}. This server does not "
            "reproduce them, so they came from a file or from other translation models."
        )
    return notices
