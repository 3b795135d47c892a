"""Recognising one annotator under several spellings of their name."""

import unicodedata
from collections.abc import Iterable


class AnnotatorNames:
    """Maps names that differ only in case, spacing or Unicode form to the first spelling seen."""

    def __init__(self, known_names: Iterable[str] = ()) -> None:
        self._spellings = {_normalize_name(name): name for name in known_names}

    def __contains__(self, name: str) -> bool:
        return _normalize_name(name) in self._spellings

    def resolve(self, name: str) -> str:
        """Return the first spelling of `name`, and remember `name` if it is that."""
        return self._spellings.setdefault(_normalize_name(name), name)


def _normalize_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
