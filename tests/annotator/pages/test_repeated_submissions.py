import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import replace
from datetime import timedelta
from threading import Barrier

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.db import connection

from annotator.accounts.models import User
from annotator.accounts.services import create_user, new_link
from annotator.studies.models import Study
from annotator.studies.services import invite
from tests.support.forms import create_client, find_form

PASSWORD = "four plain words here"


def copy_form(form):
    """Return `form` in a client with today's cookies, as a double click's first request has."""
    client = create_client()
    client.cookies = deepcopy(form.client.cookies)
    return replace(form, client=client)


def submit_twice(form, **values):
    """Discard the first response and its cookies, as a browser does, and return the second."""
    copy_form(form).submit(follow=False, **values)
    return form.submit(**values)


def get_secret(response):
    return re.search(r'id="secret" readonly value="([^"]+)"', response.text)[1]


def get_submissions():
    return apps.get_model("accounts", "FormSubmission").objects


@pytest.fixture
def founder():
    return create_user(username="founder", password=PASSWORD, may_create_studies=True)


@pytest.fixture
def study_form(founder):
    return find_form(create_client(founder).get("/new-study/"), "Create study")


@pytest.fixture
def invitation_form(study):
    link = invite(study=study, name="Newcomer", roles=["annotator"])
    return find_form(create_client().get(link), "Create account and join")


def test_repeated_new_study_creates_one_study(study_form):
    response = submit_twice(study_form, name="Storm")

    assert Study.objects.get().slug == "storm"
    assert response.redirect_chain == [("/studies/storm/", 302)]


@pytest.mark.django_db(transaction=True)
def test_concurrent_requests_create_one_study(study_form):
    barrier = Barrier(4)

    def submit(form):
        barrier.wait()
        try:
            return form.submit(follow=False, name="Storm").url
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as executor:
        urls = set(executor.map(submit, [copy_form(study_form) for _ in range(4)]))

    assert urls == {"/studies/storm/"}
    assert Study.objects.count() == 1


def test_same_form_with_other_values_is_a_new_submission(study_form):
    for name in ("Storm", "Fire"):
        study_form.submit(name=name)

    assert Study.objects.count() == 2


def test_returning_to_earlier_values_is_a_new_submission(annotator):
    form = find_form(create_client(annotator.user).get("/account/"), "Create token")

    keys = {get_secret(form.submit(name=name)) for name in ("first", "second", "first")}

    assert len(keys) == 3


def test_repeated_invitation_signs_the_newcomer_in(invitation_form):
    response = submit_twice(invitation_form, username="newcomer", password=PASSWORD)

    assert response.status_code == 200
    assert response.context["user"].username == "newcomer"


def test_invitation_repeated_after_its_cookies_arrived_opens_the_study(invitation_form):
    invitation_form.submit(follow=False, username="newcomer", password=PASSWORD)

    response = invitation_form.submit(username="newcomer", password=PASSWORD)

    assert response.redirect_chain == [("/studies/flood/", 302)]


def test_used_invitation_reopened_in_the_same_session_opens_the_study(invitation_form):
    invitation_form.submit(username="newcomer", password=PASSWORD)

    assert invitation_form.client.get(invitation_form.action).url == "/studies/flood/"


@pytest.mark.parametrize(
    ("purpose", "button_text"),
    [("password", "Save and sign in"), ("administrator", "Create account")],
)
def test_repeated_account_link_signs_in(founder, purpose, button_text):
    link = new_link(purpose=purpose, user=founder if purpose == "password" else None)
    form = find_form(create_client().get(link), button_text)

    response = submit_twice(form, username="admin", password=PASSWORD)

    assert response.redirect_chain == [("/", 302)]


def test_repeated_password_change_keeps_the_session(founder):
    form = find_form(create_client(founder).get("/account/"), "Change password")
    new_passwords = {"new_password1": "five other words", "new_password2": "five other words"}

    response = submit_twice(form, old_password=PASSWORD, **new_passwords)

    assert "Your password is changed" in response.text


def test_response_is_not_replayed_to_another_browser(invitation_form):
    invitation_form.submit(username="newcomer", password=PASSWORD)
    other_client = create_client()
    other_client.get("/sign-in/")

    response = replace(invitation_form, client=other_client).submit(
        username="newcomer", password=PASSWORD
    )

    assert response.status_code == 403
    assert other_client.get("/").status_code == 302


def test_repeated_token_request_shows_the_one_token(founder):
    form = find_form(create_client(founder).get("/account/"), "Create token")

    key = get_secret(submit_twice(form, name="script"))

    assert User.objects.get(tokens__digest=founder.tokens.get().digest_of(key)) == founder


def test_stored_response_does_not_reveal_its_token(founder):
    form = find_form(create_client(founder).get("/account/"), "Create token")

    key = get_secret(form.submit(name="script"))

    assert key not in str(get_submissions().values().get())


@pytest.mark.parametrize(("second_text", "import_count"), [("One", 1), ("Two", 2)])
def test_uploads_are_compared_by_content(study, researcher, second_text, import_count):
    form = find_form(create_client(researcher.user).get("/studies/flood/imports/"), "Preview")

    for text in ("One", second_text):
        form.submit(upload=ContentFile(f"id,text\n11,{text}\n".encode(), "day.csv"))

    assert study.imports.filter(is_ready=False).count() == import_count


def test_download_can_be_repeated(researcher):
    form = find_form(create_client(researcher.user).get("/studies/flood/export/"), "Download")

    first, second = (form.submit(everything="on").getvalue() for _ in range(2))

    assert first == second != b""


def test_submission_with_unknown_outcome_is_not_run_again(study_form, monkeypatch):
    study_form.submit(name="Storm")
    get_submissions().update(encrypted_response="")  # As after a server process was killed.
    monkeypatch.setattr("annotator.pages.idempotency.WAIT_TIMEOUT", timedelta(0))

    response = study_form.submit(name="Storm")

    assert response.status_code == 409
    assert Study.objects.count() == 1
