import pytest
from django.contrib.sessions.models import Session
from django.core.files.base import ContentFile

from annotator.accounts.services import create_user
from annotator.studies.models import Study
from tests.support.forms import create_client, find_form

PASSWORD = "four plain words here"


@pytest.fixture
def founder():
    return create_user(username="founder", password=PASSWORD, may_create_studies=True)


@pytest.fixture
def study_form(founder):
    form = find_form(create_client(founder).get("/new-study/"), "Create study")
    Session.objects.all().delete()
    return form


def sign_in(response, username="founder", password=PASSWORD):
    return find_form(response, "Sign in").submit(username=username, password=password)


def test_form_is_saved_after_signing_in_again(study_form):
    response = sign_in(study_form.submit(name='Storm "1" <b>'))

    find_form(response, "Submit it now").submit()

    assert Study.objects.get().name == 'Storm "1" <b>'


def test_form_survives_a_wrong_password(study_form):
    response = sign_in(study_form.submit(name="Storm"), password="wrong")

    find_form(sign_in(response), "Submit it now").submit()

    assert Study.objects.get().name == "Storm"


def test_form_is_saved_after_signing_in_from_another_tab(study_form):
    sign_in(study_form.client.get("/sign-in/"))

    find_form(study_form.submit(name="Storm"), "Submit it now").submit()

    assert Study.objects.get().name == "Storm"


def test_form_is_not_offered_to_another_account(founder, study_form):
    create_user(username="other", password=PASSWORD, may_create_studies=True)

    response = sign_in(study_form.submit(name="Storm", page_owner=founder.browser_key), "other")

    assert "another account" in response.text
    assert "Submit it now" not in response.text


@pytest.mark.parametrize("origin", ["http://elsewhere.invalid", "null"])
def test_form_from_another_origin_is_not_offered(founder, origin):
    data = {"csrfmiddlewaretoken": "x" * 64, "name": "Storm"}

    response = create_client(founder).post("/new-study/", data, headers={"Origin": origin})

    assert response.status_code == 403
    assert "Storm" not in response.text


def test_passwords_are_requested_again(founder):
    form = find_form(create_client(founder).get("/account/"), "Change password")
    Session.objects.all().delete()
    passwords = {"new_password1": "five other words", "new_password2": "five other words"}

    response = sign_in(form.submit(old_password=PASSWORD, **passwords))

    assert find_form(response, "Submit it now").data["new_password1"] == [""]


def test_files_are_requested_again(researcher):
    researcher.user.set_password(PASSWORD)
    researcher.user.save()
    form = find_form(create_client(researcher.user).get("/studies/flood/imports/"), "Preview")
    Session.objects.all().delete()

    response = sign_in(form.submit(upload=ContentFile(b"text\nOne\n", "day.csv")), "researcher")

    assert "Choose day.csv again" in response.text


def test_signing_out_of_an_expired_session_opens_the_sign_in_page(founder):
    form = find_form(create_client(founder).get("/"), "Sign out")
    Session.objects.all().delete()

    assert form.submit(follow=False).url.startswith("/sign-in/")


def test_sign_out_from_an_old_tab_ends_the_new_session(founder):
    client = create_client(founder)
    form = find_form(client.get("/account/"), "Sign out")
    client.cookies["csrftoken"] = "a" * 32  # As a sign-in in another tab rotates it.

    form.submit()

    assert not Session.objects.exists()
