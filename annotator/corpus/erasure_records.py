"""Recording the ids of erased tweets, and fingerprints of their texts."""

import secrets
from collections.abc import Collection, Iterable
from itertools import batched

from annotator.corpus.mapping.ids import MADE_ID, MadeIds
from annotator.corpus.models import ErasedId
from annotator.studies.models import Study
from modeling.text.copies import copy_key, near_key, split_words
from modeling.text.fingerprints import Fingerprints

BATCH_SIZE = 500

# Fingerprint purposes: the text of an erased tweet, by whether its source gave it an id, and the
# wording that an erased original shares with its copies.
TEXT_WITH_ID, TEXT_WITHOUT_ID, WORDING = "text with id", "text without id", "wording"
RETWEET_WORDING = "retweet wording"  # Of erased retweets, when no tweet with their text is left.


def store_erased_ids(study: Study, ids: Iterable[str], *, keeps_copies: bool) -> None:
    """Record `ids` as erased. Once an id's retweets are blocked, they stay blocked."""
    for batch in batched(ids, BATCH_SIZE, strict=False):
        rows = (ErasedId(study=study, source_id=id, keeps_copies=keeps_copies) for id in batch)
        ErasedId.objects.bulk_create(rows, ignore_conflicts=True)
        if not keeps_copies:
            study.erased_ids.filter(source_id__in=batch).update(keeps_copies=False)


def store_fingerprints(
    study: Study,
    *,
    tweets: Iterable[tuple[str, str]],
    original_texts: Collection[str],
    retweet_texts: Collection[str],
    keeps_copies: bool,
) -> None:
    """Fingerprint each erased `(id, text)` in `tweets`, and `original_texts` for their copies.

    `retweet_texts` block only other retweets of the same text, and not its original.
    """
    row = study.erased_fingerprints.filter(keeps_copies=keeps_copies).order_by("pk").first()
    row = row or study.erased_fingerprints.create(
        keeps_copies=keeps_copies, key=secrets.token_hex(32)
    )
    fingerprints = row.load_fingerprints()
    for source_id, text in tweets:
        purpose = TEXT_WITHOUT_ID if MADE_ID.fullmatch(source_id) else TEXT_WITH_ID
        fingerprints.add_value(purpose, normalize_whitespace(text))
    for text in original_texts:
        add_original_text(fingerprints, text)
    for text in retweet_texts:
        fingerprints.add_value(RETWEET_WORDING, get_wording(text))
    row.digests = fingerprints.pack_digests()
    row.save(update_fields=["digests"])


def add_original_text(fingerprints: Fingerprints, text: str) -> None:
    fingerprints.add_value(WORDING, get_wording(text))
    fingerprints.add_passage(text)


def make_variant_ids(text: str) -> set[str]:
    """Return the ids that an import makes from whitespace variants of `text`."""
    variants = {text, text.strip(), f"{text.strip()} ", normalize_whitespace(text)}
    return set(map(MadeIds(counts_copies=False).for_text, variants))


def normalize_whitespace(text: str) -> str:
    return " ".join(split_words(text))


def get_wording(text: str) -> str:
    return near_key(copy_key(text))[0]
