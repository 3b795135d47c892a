from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.base import ContentFile

from annotator.lexicons.lists import entries_of
from tests.annotator.lexicons.test_judging import judge, rule


@pytest.fixture(autouse=True)
def _disputed_term(study, annotator, colleague):
    judge(annotator, Dorn="group")
    judge(colleague, Dorn="individual")


def add_entries(person, kind, *entries):
    path = f"studies/{person.study.slug}/lists/{kind}/"
    return person.post(path, add=entries, reason="By hand.").json()


def get_name_lists(study):
    return entries_of(study, "group"), entries_of(study, "individual")


@pytest.mark.parametrize(
    ("label", "expected"), [("neither", ([], [])), ("individual", ([], ["dorn"]))]
)
def test_ruling_removes_a_manual_entry(study, expert, label, expected):
    add_entries(expert, "group", "#Dorns")

    rule(expert, "Dorn", label)

    assert get_name_lists(study) == expected


def test_corrected_ruling_leaves_the_name_in_one_list(study, expert):
    add_entries(expert, "individual", "dorn")
    rule(expert, "Dorn", "neither")

    rule(expert, "Dorn", "group", corrects=expert.member.term_rulings.get().pk)

    assert get_name_lists(study) == (["dorn"], [])


@pytest.mark.parametrize("label", ["neither", "individual"])
def test_api_does_not_add_a_name_against_a_ruling(expert, label):
    rule(expert, "Dorn", label)

    response = add_entries(expert, "group", "Dorns", "hill folk")

    assert (response["entries"], response["overruled"]) == (["hill folk"], {"dorns": label})


def test_import_names_the_overruled_entries(study, expert):
    rule(expert, "Dorn", "neither")

    page = expert.submit(
        "lexicons/lists/group/", action="import", file=ContentFile("Dorn", "a.txt")
    )

    assert "an expert has ruled otherwise: dorn (neither)." in page.text
    assert entries_of(study, "group") == []


def test_ruling_does_not_restrict_other_lists(expert):
    rule(expert, "Dorn", "neither")

    assert "dorn" in add_entries(expert, "hostile", "dorn")["entries"]


def test_confirmation_states_the_ruling(expert):
    assert "Ruled “Dorn” neither. It is in neither list" in rule(expert, "Dorn", "neither").text


def test_confirmation_names_a_wildcard_that_still_matches(expert):
    add_entries(expert, "group", "dor*")

    assert "still match it, and other words too: dor*." in rule(expert, "Dorn", "neither").text


def test_migration_removes_overruled_names(study, expert):
    rule(expert, "Dorn", "neither")
    study.list_versions.create(kind="group", number=2, added=["dorns", "veshti"], removed=[])
    migration = import_module("annotator.lexicons.migrations.0002_apply_rulings_to_name_lists")

    migration.remove_overruled_names(apps, None)

    assert get_name_lists(study) == (["veshti"], [])
