import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from annotator import demo
from annotator.accounts.models import ApiToken, User
from annotator.accounts.selectors import has_administrator
from annotator.accounts.services import create_user, new_link
from annotator.studies.models import Invitation
from annotator.studies.services import invite

PASSWORD = "four plain words here"


def join(link, username, password=PASSWORD):
    return Client().post(link, {"username": username, "password": password})


@pytest.fixture
def link(study):
    return invite(study=study, name="Someone", roles=["reviewer"])


def test_an_invitation_survives_being_opened_and_works_once(study, client, link):
    assert client.get(link).status_code == 200
    assert join(link, "first").status_code == 302
    assert join(link, "second").status_code == 404
    assert study.members.get().roles == ["reviewer"]
    assert client.login(username="FIRST", password=PASSWORD)


def test_an_invitation_expires(link):
    Invitation.objects.update(created_at=F("created_at") - timedelta(days=8))

    assert join(link, "late").status_code == 404


@pytest.mark.parametrize(
    ("username", "password", "why"),
    [
        ("Annotator", PASSWORD, "taken"),
        ("new", "password", "too common"),
        ("two words", PASSWORD, "valid username"),
        ("demo-me", PASSWORD, "kept for the demo"),
    ],
)
def test_a_refused_account_leaves_the_invitation_open(annotator, link, username, password, why):
    assert why in join(link, username, password).text
    assert join(link, "someone").status_code == 302


def test_a_member_accepts_with_the_account_that_they_have(study, annotator, link):
    annotator.browser.post(link, {"as_current_user": ""})

    assert study.members.get().roles == ["annotator", "reviewer"]


def test_a_sign_in_link_ends_older_sessions_and_opens_no_other_door(annotator):
    link = new_link(purpose="password", user=annotator.user)

    for door in ("setup", "demo"):
        assert Client().get(link.replace("welcome", door)).status_code == 404
    assert join(link, "").status_code == 302
    assert annotator.page().status_code == 302


def test_a_token_is_shown_once_stored_hashed_and_revocable(annotator):
    page = annotator.browser.post("/account/", {"action": "token", "name": "script"})
    key = re.search(r'id="secret" readonly value="(\w+)"', page.text)[1]
    script = Client(headers={"Authorization": f"Token {key}"})
    url = "/api/v1/studies/flood/assignments/next/"

    assert script.post(url).status_code == 200
    assert key not in annotator.browser.get("/account/").text + str(ApiToken.objects.values())
    annotator.browser.post(f"/account/tokens/{ApiToken.objects.get(name='script').pk}/revoke/")
    assert script.post(url).status_code == 401


def test_the_administrator_adds_colleagues_and_joins_studies(study, client):
    client.force_login(create_user(username="admin", is_administrator=True))

    assert "/welcome/" in client.post("/administration/", {"username": "colleague"}).text
    colleague = User.objects.get(username="colleague", may_create_studies=True)
    client.post(f"/administration/people/{colleague.pk}/")
    client.post("/administration/studies/flood/")

    assert not User.objects.get(pk=colleague.pk).may_create_studies
    assert study.members.get().roles == ["researcher"]


@pytest.mark.django_db(transaction=True)
def test_the_demo_loads_once_and_its_accounts_see_nothing_else(client, link):
    stale = demo.open_demo()["researcher"]
    fresh = demo.open_demo()["researcher"]

    assert client.get(stale).status_code == 404
    assert "of 432 tweets" in client.get(fresh, follow=True).text
    client.post(link, {"as_current_user": ""})
    assert client.get("/studies/flood/").status_code == 404
    assert not has_administrator()


def test_an_earlier_password_link_works_until_one_is_used(annotator):
    first, second = (new_link(purpose="password", user=annotator.user) for _ in range(2))

    assert join(first, "").status_code == 302
    assert join(second, "").status_code == 404


def test_the_administrator_cannot_join_a_study_that_has_a_researcher(researcher, client):
    client.force_login(create_user(username="admin", is_administrator=True))

    assert client.post("/administration/studies/flood/").status_code == 404


def test_password_reset_revokes_api_tokens(annotator):
    annotator.user.set_password("the earlier password")
    annotator.user.save()

    join(new_link(purpose="password", user=annotator.user), "")

    assert annotator.ask().status_code == 401


def test_first_password_keeps_api_tokens(annotator):
    join(new_link(purpose="password", user=annotator.user), "")

    assert annotator.ask().status_code == 200


def test_password_change_revokes_outstanding_links(client):
    user = create_user(username="owner", password=PASSWORD)
    link = new_link(purpose="password", user=user)
    client.force_login(user)
    passwords = {"new_password1": "five other words", "new_password2": "five other words"}

    client.post("/account/", {"action": "password", "old_password": PASSWORD, **passwords})

    assert Client().get(link).status_code == 404
