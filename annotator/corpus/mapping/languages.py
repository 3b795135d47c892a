"""From a file's word for a language to the code that the funnel knows it by, and to its name."""

import re
from functools import cache

from babel import Locale
from babel.core import get_global
from django.conf.locale import LANG_INFO

from modeling.text.scripts import composed

# Twitter marks tweets with no language by zxx and by codes from ISO 639's private range.
_CODE = re.compile(r"(?!und|zxx|mul|mis|q[a-t][a-z]|nan|art)([a-z]{2,3})(?:[-_]\w+)*")
# Where the detector's code is not the one that Unicode's CLDR prefers.
_DETECTED_AS = {"nb": "no", "fil": "tl", "bik": "bcl", "kok": "gom", "gn": "gug", "ki": "kik"}
# Detected, though CLDR has no English name for them.
_UNNAMED = {
    "fuv": "Nigerian Fulfulde",
    "gcf": "Guadeloupean Creole",
    "gcr": "Guianese Creole",
    "guw": "Gun",
    "uzs": "Southern Uzbek",
}


def language_code(cell: str) -> str:
    """From "es-MX", "spa", "Spanish" or "Español". Blank if it names no language."""
    word = composed(cell).lower()
    if not (found := _CODE.fullmatch(_codes_by_name().get(word, word))):
        return ""
    code = _preferred(found[1])
    return _DETECTED_AS.get(code, code) if code in _names() else ""


def language_name(code: str) -> str:
    return _names().get(code) or _names().get(_preferred(code), code)


@cache
def _names() -> dict[str, str]:
    return {**Locale("en").languages, **_UNNAMED, "und": "Unclear"}


def _preferred(code: str) -> str:
    """For a three-letter code, or a withdrawn one such as Twitter's "iw"."""
    alias: str = get_global("language_aliases").get(code, code)
    return alias.partition("_")[0]


@cache
def _codes_by_name() -> dict[str, str]:
    named = [*_names().items()]
    for code, about in LANG_INFO.items():
        named += [(code, about.get("name", "")), (code, about.get("name_local", ""))]
    codes = {composed(str(name)).lower(): code for code, name in named}
    # "ga" is the code of Irish before it is the name of Ga.
    return {name: code for name, code in codes.items() if not re.fullmatch("[a-z]{,3}", name)}
