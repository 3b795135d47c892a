"""Which texts are copies of one another.

Similarity scores would fold "they are to blame" into "they are not to blame". So texts fold only
when they are equal after removing what a retweet or a sharing button adds or cuts off.
"""

import html
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from modeling.text.scripts import composed
from modeling.text.tokens import LINK

# A cut-off text folds if this much of it is left: characters, and share of the whole.
MIN_CUT_LENGTH = 40
MIN_CUT_SHARE = 0.5
# Below this length, an ellipsis after a whole word is more likely the writer's than a machine's.
LONG_ENOUGH_TO_CUT = 110

_RETWEET = re.compile(r"(?:rt ?@\w[\w.]*(?: ?: ?| ))+")
_PASSED_ON = re.compile(r"(?:[\"'.]? ?(?:rt|mt):? ?[\"']?@\w+[:,]? ?|[\"']@\w+: ?|via @\w+: ?)+")
_CREDIT = re.compile(r"[(\[]?\b(?:via|vía|h/t):? ?@\w+[)\]]?$")
_SHOUTS = re.compile("!!+")
_ELLIPSIS = re.compile(r"(?: h(?:t(?:t(?:ps?:?/?/?)?)?)?)? ?\.\.\.$")
_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")
_REVERSAL = re.compile(
    r"n't\b|\?|/s\b|\b(?:no|not|never|nor|neither|none|nobody|nothing|without|but|however|although"
    r"|though|unless|except|cannot|(?:do|does|did|is|are|was|were|ca|wo|ai)nt|false|untrue|wrong"
    r"|lies?|fake|hoax|myth|jk|kidding|joking|sarcasm"
    # "Not", "never" and "but" in Spanish, Portuguese, French, Italian, German, Dutch and Russian.
    r"|nunca|pero|não|mas|pas|jamais|mais|non|mai|però|nicht|kein\w*|nie|aber|niet|geen|nooit|maar"
    r"|не|нет|никогда|но)\b"
)


class Fold(NamedTuple):
    original: int
    is_near: bool


class _Text(NamedTuple):
    number: int
    wording: int  # The hash of its copy key.
    is_cut: bool


def split_words(text: str) -> list[str]:
    """Split `text` at whitespace, in NFC, since programs trim cells and recompose accents."""
    return composed(text).split()


def copy_key(text: str) -> str:
    """The same for retweets, and for texts that differ only in case, spacing or links."""
    plain = composed(html.unescape(text).casefold())
    key = " ".join(LINK.sub(" ", plain).split())
    if retweet := _RETWEET.match(key):
        key = key[retweet.end() :]
    return key or text  # A link alone says whatever it links to.


def near_key(key: str) -> tuple[str, bool]:
    """A copy key without credits and idle punctuation, and whether it ends in an ellipsis."""
    near = key if key.isascii() else key.translate(_TYPOGRAPHY).replace("…", "...")
    if "@" in near:
        if passed_on := _PASSED_ON.match(near):
            near = near[passed_on.end() :]
            if '"' in passed_on[0]:
                near = near.removesuffix('"')
        if credit := _CREDIT.search(near, max(0, len(near) - 40)):
            near = near[: credit.start()]
    if near.count('"') == 1:  # Left over from a retweet in quotation marks.
        near = near.strip('" ')
    near = near.rstrip(" :|-")
    ellipsis = _ELLIPSIS.search(near, max(0, len(near) - 15)) if near.endswith("...") else None
    near = (near[: ellipsis.start()] if ellipsis else near).rstrip(" .!:|-")
    near = (_SHOUTS.sub("!", near) if "!!" in near else near).replace("#", "").replace(", ", ",")
    return (near, bool(ellipsis)) if len(near) > 10 else (key, False)


def is_retweet(text: str) -> bool:
    """Return whether `text` starts with a retweet prefix, such as `RT @name:` or `"@name:`."""
    if "@" not in text:
        return False
    plain = " ".join(html.unescape(text).casefold().translate(_TYPOGRAPHY).split())
    return bool(_RETWEET.match(plain) or _PASSED_ON.match(plain))


def find_copies(
    texts: Iterable[tuple[int, str]],
    *,
    near: bool = True,
    pinned: Container[int] = (),
    labels: Mapping[int, int] = {},
) -> dict[int, Fold]:
    """For each numbered text that folds, the one that it folds into.

    A pinned text never folds, and a labelled one only into a text with the same label.
    """
    groups: dict[str, list[_Text]] = defaultdict(list)
    cut: dict[str, int] = {}
    for number, text in texts:
        wording = copy_key(text)
        key, is_cut = near_key(wording) if near else (wording, False)
        groups[key].append(_Text(number, hash(wording), is_cut))
        if is_cut and len(key) >= MIN_CUT_LENGTH:
            cut[key] = max(len(text), cut.get(key, 0))

    for key in list(cut):
        if any(not text.is_cut or text.number in pinned for text in groups[key]):
            del cut[key]
    for key, whole in _completions(cut, groups).items():
        groups[whole] += groups.pop(key)

    folds = {}
    for group in groups.values():
        if len(group) > 1:
            folds.update(_fold(group, pinned, labels))
    return folds


def _completions(cut: Mapping[str, int], keys: Iterable[str]) -> dict[str, str]:
    """The whole text for each cut-off one that can be completed in just one, harmless way.

    `cut` gives each one's length as it was posted.
    """
    openings = {key[:MIN_CUT_LENGTH] for key in cut}
    ordered = sorted(key for key in keys if key[:MIN_CUT_LENGTH] in openings)
    wholes: dict[str, str] = {}
    for at in reversed(range(len(ordered) - 1)):
        key, following = ordered[at], ordered[at + 1]
        if key not in cut or not following.startswith(key):
            continue
        last = ordered[bisect_left(ordered, key + "\U0010ffff") - 1]
        whole = wholes.get(following, following)
        lost = whole[key.rfind(" ") + 1 :]
        is_mid_word = whole[len(key) - 1 : len(key) + 1].isalnum()
        if (
            last.startswith(following)
            and (is_mid_word or cut[key] >= LONG_ENOUGH_TO_CUT)
            and len(key) >= MIN_CUT_SHARE * len(whole)
            and not _REVERSAL.search(lost)
        ):
            wholes[key] = whole
    return wholes


def _fold(group: list[_Text], pinned: Container[int], labels: Mapping[int, int]) -> dict[int, Fold]:
    group.sort(key=lambda t: (t.number not in pinned, t.is_cut, t.number not in labels, t.number))
    first_labelled: dict[int | None, _Text] = {None: group[0]}
    folds = {}
    for text in group:
        original = first_labelled.setdefault(labels.get(text.number), text)
        if original is not text and text.number not in pinned:
            folds[text.number] = Fold(original.number, is_near=original.wording != text.wording)
    return folds
