import pytest

from modeling.features.cues import CueReader
from modeling.features.lexicons import Lexicons
from modeling.text.negativity import any_of


@pytest.mark.parametrize(
    ("entry", "text", "expected_match"),
    [
        ("f***", "what the F***, really", "F***"),
        ("f***", 'he said "f***!"', "f***"),
        ("f***", "plan f for flood", None),
        ("f***", "the f***ing f**** f**", None),
        ("b!tch", "#B!tches", "B!tches"),
        ("b!tch", "son-of-a-b!tch's", "b!tch"),
        ("b!tch", "plan b tch", None),
        ("b!tch", "http://example.org/b!tch", None),
        ("sh!t", "these sh!ts", "sh!ts"),
        ("b!tch*", "stop b!tching", "b!tching"),
        ("f*** you", "f***  you", "f***  you"),
        ("f*** you", "f you", None),
        ("**ck", "oh **ck", "**ck"),
        ("**ck", "ck du**ck", None),
        ("f—", "f— off", "f—"),
        ("f---", "f off", None),
        ("@s*hole", "you @s*hole", "@s*hole"),
        ("f*ck", "oh f*ck", "f*ck"),
    ],
)
def test_cue_fires_only_on_the_listed_spelling(entry, text, expected_match):
    spans = CueReader(Lexicons(profane=[entry])).places(text).get("profane", [])

    assert [text[start:end] for start, end in spans] == ([expected_match] if expected_match else [])


@pytest.mark.parametrize(("text", "expected"), [("k!ll the v***", {"v***"}), ("k!ll the v", set())])
def test_literal_name_with_a_literal_hostile_word(text, expected):
    reader = CueReader(Lexicons(group=["v***", "v****"], hostile=["k!ll"]))

    assert reader.read(text).attacked == expected


def test_literal_in_a_liwc_dictionary_is_not_a_wildcard():
    is_negative = any_of(["f***"])

    assert (is_negative("f*** it"), is_negative("fine")) == (True, False)
