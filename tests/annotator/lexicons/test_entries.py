import io

import pytest

from annotator.core.errors import Refused
from annotator.lexicons.entries import parse_entries, read_entries
from annotator.lexicons.lists import entries_of
from annotator.lexicons.services import propose_term
from tests.support.team import Person, import_rows, new_study, run_jobs

LITERALS = ["f***", "f****", "b!tch", "b!tch*", "f@g", "**ck", "f---", "f*** you", "(((them)))"]


def read_file(content):
    return read_entries("slurs", io.BytesIO(content.encode()), "list.csv")


@pytest.mark.parametrize("kind", ["profane", "slurs", "group"])
def test_literal_entries_are_stored_as_typed(kind):
    expert = Person(study := new_study(0), "expert", "expert")
    data = {"entries": "\n".join(LITERALS), "based_on": 1, "reason": "Spellings."}

    expert.submit(f"lexicons/lists/{kind}/", action="edit", **data)

    assert entries_of(study, kind) == sorted(LITERALS)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("#B!tch", "b!tch"),
        ("* idiot", "idiot"),
        ("“f***”", "f***"),
        ("Half-Breed", "half breed"),
        ("F*ck", "f*ck"),
    ],
)
def test_entry_is_normalized(line, expected):
    assert parse_entries("slurs", [line]) == [expected]


@pytest.mark.parametrize(
    "content",
    [
        "# Our words, names and terms\n#\nveshti\n\n// more\n#dorn\n",
        "# One\n# Two\n#-----\n# Four\nterm\nveshti  # rare, but seen\ndorn\n",
        '"# Saved by a spreadsheet, with a comma",\nterm,count\nveshti,3\n# rare,\ndorn,1\n',
        "# All on one line\nveshti, dorn\n",
        "#,term\n1,veshti\n2,dorn\n",
    ],
)
def test_comments_in_a_file_are_not_entries(content):
    assert read_file(content) == ["veshti", "dorn"]


def test_comments_in_the_editor_are_not_entries():
    assert parse_entries("conventional", [f"# {'LONG ' * 30}", "RT # RETWEET"]) == ["RT"]


def test_comments_sent_to_the_api_are_not_entries():
    expert = Person(new_study(0), "expert", "expert")

    response = expert.post("studies/flood/lists/group/", add=["# Ours", "dorn"], reason="A file.")

    assert response.json()["entries"] == ["dorn"]


def test_hashtag_followed_by_words_is_refused_as_ambiguous():
    with pytest.raises(Refused, match=r"Line 2: '#Seen in March' could be an entry or a comment"):
        read_file("veshti\n#Seen in March\n")


def test_literal_proposal_is_counted_by_its_spelling():
    expert = Person(study := new_study(0), "expert", "expert")
    import_rows(study, [("1", "blame the V***"), ("2", "plan v"), ("3", "v for victory")])

    term = propose_term(member=expert.member, text="V***")
    run_jobs()

    term.refresh_from_db()
    assert (term.text, term.count, term.spellings) == ("v***", 1, ["v***"])
