"""Joining a name's spellings: #muslim, MUSLIMS and muslims are one term."""

from modeling.text.literals import is_literal, normalize_entry
from modeling.text.tokens import STOP_WORDS, words


def singular(word: str) -> str:
    """What an English word and its plural have in common. It need not be a word."""
    if len(word) < 4 or word[0] == "@" or "." in word:
        return word
    if word == "aids" or word[:-1] in STOP_WORDS:  # "News" is no plural of "new".
        return word
    if word.endswith(("sses", "ches", "shes", "xes")):
        return word[:-2]
    if word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    return f"{word[:-2]}y" if word.endswith("ie") else word


def with_plurals(word: str) -> set[str]:
    forms = [word, f"{word}s", f"{word}es", f"{word[:-1]}ies"]
    return {form for form in forms if singular(form) == singular(word)}


def spellings(word: str) -> set[str]:
    """The singular and the plural, from either."""
    stem = singular(word)
    forms = {word, *with_plurals(stem), f"{stem[:-1]}ie"}
    return {form for form in forms if singular(form) == stem}


def term_key(term: str) -> str:
    """Return the key that all spellings of `term` share. A literal entry keeps its symbols."""
    return singular(normalize_entry(term)) if is_literal(term) else get_word_key(term)


def get_word_key(text: str) -> str:
    """Return the words of `text`, without punctuation and with the last in the singular."""
    *first, last = words(text) or [""]
    return " ".join([*first, singular(last)])
