"""Settings that are saved from a tab which was opened before another change."""

import pytest

from annotator.accounts.selectors import comfort_of
from annotator.corpus.selectors import screening_of
from annotator.labeling.items import add_item, change_item
from annotator.screening.services import configure_screening
from annotator.studies.services import configure_study, set_roles
from tests.support.forms import find_form
from tests.support.team import Person


def get_roles(study):
    return {member.user.username: member.roles for member in study.members.all()}


def get_roles_field(person):
    return f"roles-{person.member.pk}"


def test_settings_keep_a_newer_value_of_an_unedited_field(study, researcher):
    form = find_form(researcher.page("settings/"), "Save settings")
    configure_study(study=study, overlap=0.5)

    form.submit(name="Renamed")

    study.refresh_from_db()
    assert (study.name, study.overlap) == ("Renamed", 0.5)


def test_settings_edited_in_both_tabs_report_the_newer_value(study, researcher):
    form = find_form(researcher.page("settings/"), "Save settings")
    configure_study(study=study, overlap=0.5)

    response = form.submit(overlap="20")

    study.refresh_from_db()
    assert study.overlap == 0.5
    assert "Overlap (%): 50" in response.text


def test_saving_again_after_a_conflict_stores_only_the_edits(study, researcher):
    form = find_form(researcher.page("settings/"), "Save settings")
    configure_study(study=study, overlap=0.5, audit=0.3)

    find_form(form.submit(overlap="20"), "Save settings").submit()

    study.refresh_from_db()
    assert (study.overlap, study.audit) == (0.2, 0.3)


def test_settings_confirmation_names_the_stored_values(researcher):
    response = find_form(researcher.page("settings/"), "Save settings").submit(review="all")

    assert "Saved. What round 2 reads: Every tweet." in response.text


def test_training_rules_keep_a_newer_pass_mark(study, expert):
    form = find_form(expert.page("items/"), "Save")
    configure_study(study=study, pass_mark=0.8)

    form.submit(check_share="5")

    study.refresh_from_db()
    assert (study.pass_mark, study.check_share) == (0.8, 0.05)


def test_item_keeps_a_newer_answer(study, expert):
    item = add_item(study=study, use="training", text="Soup", label="positive", why="Rude.")
    form = find_form(expert.page(f"items/{item.pk}/"), "Save")
    change_item(item=item, label="negative")

    form.submit(why="It has no target.")

    item.refresh_from_db()
    assert (item.label, item.why) == ("negative", "It has no target.")


def test_well_being_keeps_newer_masks(annotator):
    old_form, new_form = (
        find_form(annotator.browser.get("/account/well-being/"), "Save") for _ in range(2)
    )
    new_form.submit(masks_slurs="on")

    old_form.submit(daily_tweets="50")

    preferences = comfort_of(annotator.user)
    assert (preferences.masks_slurs, preferences.daily_tweets) == (True, 50)


@pytest.mark.parametrize(
    ("button_text", "name", "value"),
    [
        ("Save copies", "folding", "none"),
        ("Save languages", "languages", ["en"]),
        ("Save negativity", "negativity", "vader"),
    ],
)
def test_filters_keep_a_newer_value(study, researcher, button_text, name, value):
    study.imports.update(languages={"en": 1})
    form = find_form(researcher.page("funnel/"), button_text)
    configure_screening(study=study, **{name: value})

    form.submit()

    assert getattr(screening_of(study), name) == value


def test_team_saves_every_edited_row(study, researcher, annotator, colleague):
    form = find_form(researcher.page("team/"), "Save roles")

    form.submit(**{get_roles_field(annotator): "expert", get_roles_field(colleague): "reviewer"})

    assert get_roles(study) == {
        "researcher": ["researcher"],
        "annotator": ["expert"],
        "colleague": ["reviewer"],
    }


def test_team_keeps_a_member_who_joined_later(study, researcher):
    form = find_form(researcher.page("team/"), "Save roles")
    Person(study, "newcomer", "annotator")

    form.submit()

    assert get_roles(study)["newcomer"] == ["annotator"]


@pytest.mark.parametrize("submitted_roles", [["annotator"], ["annotator", "reviewer"]])
def test_team_does_not_restore_a_removed_member(study, researcher, annotator, submitted_roles):
    form = find_form(researcher.page("team/"), "Save roles")
    set_roles(member=annotator.member, roles=[])

    form.submit(**{get_roles_field(annotator): submitted_roles})

    assert get_roles(study)["annotator"] == []


def test_team_transfers_the_researcher_role_in_one_save(study, researcher):
    successor = Person(study, "successor", "expert")
    form = find_form(researcher.page("team/"), "Save roles")

    form.submit(**{get_roles_field(researcher): "expert", get_roles_field(successor): "researcher"})

    assert get_roles(study) == {"researcher": ["expert"], "successor": ["researcher"]}


def test_rejected_team_edit_stays_in_the_form(study, researcher, annotator):
    edits = {get_roles_field(annotator): ["reviewer"], get_roles_field(researcher): ["expert"]}

    response = find_form(researcher.page("team/"), "Save roles").submit(**edits)

    assert get_roles(study)["annotator"] == ["annotator"]
    assert edits.items() <= find_form(response, "Save roles").data.items()
