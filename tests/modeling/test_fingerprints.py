import pytest

from modeling.text.fingerprints import Fingerprints

TEXT = "My neighbour Zoë at number 12 is ill, and I want all of this to be gone"


def make_fingerprints(text, key=b"key"):
    fingerprints = Fingerprints(key)
    fingerprints.add_passage(text)
    return fingerprints


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"“{TEXT}” and {TEXT.upper()}!", "“[erased]” and [erased]!"),
        (TEXT.replace("ë", "e\u0308").replace(" ", "\r\n"), "[erased]"),
        (f"see {TEXT[:45]}… https://t.co/a", "see [erased]… https://t.co/a"),
        (f"{TEXT[:37]} but well cared for", f"{TEXT[:37]} but well cared for"),
        (f"{TEXT[:20]}…", f"{TEXT[:20]}…"),
    ],
    ids=["twice", "respaced", "truncated", "another ending", "too little is left"],
)
def test_a_passage_is_redacted(text, expected):
    assert make_fingerprints(TEXT).redact_passages(text) == expected


def test_a_passage_without_spaces_is_found_inside_a_sentence():
    text = "隣に住んでいる人が病気なのでこれを消してほしい"

    assert make_fingerprints(text).redact_passages(f"本当に{text}です") == "本当に[erased]です"


def test_packed_digests_match_only_under_their_key():
    digests = make_fingerprints(TEXT).pack_digests()

    assert Fingerprints(b"key", digests).redact_passages(TEXT) == "[erased]"
    assert Fingerprints(b"other", digests).redact_passages(TEXT) == TEXT
