import pytest

from annotator.accounts.services import create_user
from annotator.jobs.models import Job
from annotator.jobs.services import check_in
from annotator.screening.models import TranslationServer
from annotator.screening.services import name_translation_server
from annotator.studies.services import add_member
from tests.support.forms import find_form
from tests.support.processes import free_port

# No job runs in these tests, so nothing connects to either.
OLD_URL, NEW_URL = "http://translate.invalid", "http://other.invalid"


@pytest.fixture
def administrator(client):
    client.force_login(user := create_user(username="root", is_administrator=True))
    return user


def test_it_shows_workers_and_says_what_is_missing(administrator, client, study, settings):
    check_in(name="bulk@lab", lanes=["bulk"])
    Job.objects.create(study=study, task="retrain", lane="learning")
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"

    page = client.get("/administration/").text

    for words in ("bulk@lab", "1 waiting", "No worker serves the learning", "Redis does not"):
        assert words in page
    assert "No worker serves the bulk" not in page


def test_an_error_is_whole_only_for_someone_who_leads_its_study(administrator, client, study):
    for error in ("KeyError: 'a private tweet'", "Row 3 has 'a private tweet' as its label."):
        Job.objects.create(study=study, task="load", lane="bulk", state="failed", error=error)

    outside = client.get("/administration/").text
    add_member(study=study, user=administrator, roles=["researcher"])

    assert "KeyError" in outside
    assert "a private tweet" not in outside
    assert client.get("/administration/").text.count("a private tweet") == 2


@pytest.fixture
def server_form(administrator, client):
    name_translation_server(url=OLD_URL, api_key="old key")
    return find_form(client.get("/administration/"), "Save server")


def get_server():
    return TranslationServer.objects.values_list("url", "api_key").first()


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({}, (OLD_URL, "old key")),
        ({"api_key": "new key"}, (OLD_URL, "new key")),
        ({"remove_key": "on"}, (OLD_URL, "")),
        ({"url": NEW_URL, "api_key": "new key"}, (NEW_URL, "new key")),
        ({"url": ""}, None),
    ],
)
def test_translation_key_changes_only_on_request(server_form, values, expected):
    server_form.submit(**values)

    assert get_server() == expected


def test_new_address_needs_a_decision_about_the_key(server_form):
    response = server_form.submit(url=NEW_URL)

    assert get_server() == (OLD_URL, "old key")
    assert find_form(response, "Save server").data["url"] == [NEW_URL]


@pytest.mark.parametrize("api_key", ["", "key for the old server"])
def test_old_tab_keeps_a_newer_translation_server(server_form, api_key):
    name_translation_server(url=NEW_URL, api_key="new key")

    server_form.submit(api_key=api_key)

    assert get_server() == (NEW_URL, "new key")


def test_stored_translation_key_is_not_in_the_page(server_form, client):
    assert "old key" not in client.get("/administration/").text
