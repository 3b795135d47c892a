import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from annotator.accounts.models import User
from annotator.activity.log import entries, record
from annotator.activity.models import Entry, Topic
from annotator.core.errors import Refused
from annotator.corpus.models import Tweet
from annotator.removal.services import start_deleting
from annotator.studies.services import configure_study, invite
from tests.support.busy import NOTE, busy_study
from tests.support.forms import find_form
from tests.support.team import Person, run_jobs

LOGGED = {
    "rule": "Ruled on dispute",
    "correct_ruling": "Corrected the ruling on dispute",
    "rule_on_term": "Ruled on the term “veshti”",
    "change_settings": "Changed the settings",
    "change_training_rules": "Changed the settings",
    "change_funnel": "Changed the funnel",
    "promote_ruling": "Saved codebook 2, with new examples",
    "change_list": "Saved version 2 of the profane list: 1 added, 0 removed",
    "set_roles": "Changed the roles of colleague",
    "void_votes": "Voided the votes of leaver",
    "invite": "Invited Ana as reviewer",
    "withdraw_invitation": "Withdrew the invitation for Newcomer",
    "withdraw_import": "Withdrew import",
    "export_now": "Exported flood.jsonl",
    "download_export": "Downloaded export",
    "download_detector": "Downloaded detector 1",
    "download_scoring": "Downloaded the scores",
    "download_labels_used": "Downloaded experiment-",
    "erase_tweets": "Erased tweets by id: 1 given",
    "delete_study": "Deleted the study flood",
}


def latest():
    entry = Entry.objects.latest("pk")
    return entry.actor, entry.summary, entry.changes


def test_each_change_through_the_api_is_logged_once_and_gives_nothing_away():
    roles = ("annotator", "expert", "researcher")
    requests = busy_study(*roles)
    run_jobs()
    owner = Person(User.objects.get(username="owner").memberships.get().study, "owner", *roles)
    paths = owner.api.get("/api/v1/schema/").json()["paths"]
    operations = {
        it["operationId"]: (method, path) for path in paths for method, it in paths[path].items()
    }

    for name, summary in LOGGED.items():
        (method, path), sound = operations[name], requests[name]
        last = Entry.objects.latest("pk").pk
        path = path.replace("{id}", "{pk}").format(slug="flood", **sound.path)
        response = getattr(owner.api, method)(path, sound.body, content_type="application/json")

        assert response.status_code < 300, name
        new = Entry.objects.filter(pk__gt=last, summary__istartswith=summary)
        assert [entry.actor for entry in new] == ["owner"], name

    assert entries(owner.study.pk, actor="judge", topic="exports").count() == 2  # By a worker.
    logged = str(list(Entry.objects.values_list("summary", "changes")))
    texts = Tweet.objects.values_list("text", flat=True)
    for secret in (*texts, NOTE, "It blames", "No blame", "It is rude", "positive", "negative"):
        assert secret not in logged


def test_a_page_logs_old_and_new_values(researcher, annotator):
    form = find_form(researcher.page("team/"), "Save roles")
    form.submit(**{f"roles-{annotator.member.pk}": ["expert", "reviewer"]})

    roles = {"name": "roles", "old": ["annotator"], "new": ["reviewer", "expert"]}
    assert latest() == ("researcher", "Changed the roles of annotator", [roles])


def test_only_what_did_change_is_logged(study):
    configure_study(study=study, overlap=0.5, audit=study.audit)
    configure_study(study=study, overlap=0.5)
    with pytest.raises(Refused):
        configure_study(study=study, order="rare")

    overlap = {"name": "overlap", "old": 0, "new": 0.5}
    assert latest() == ("the command line", "Changed the settings", [overlap])


def test_a_newcomer_joins_under_their_own_name(study):
    link = invite(study=study, name="Ana", roles=["annotator"])

    Client().post(re.sub("^http://[^/]+", "", link), {"username": "ana", "password": "a b c d e f"})

    assert latest()[:2] == ("ana", "Added ana")


def test_a_vote_does_not_touch_the_log(annotator):
    with CaptureQueriesContext(connection) as queries:
        annotator.vote("positive")

    assert "activity_entry" not in str(queries.captured_queries)


def test_the_log_is_paged_and_filtered_and_keeps_to_its_study(study, researcher):
    for number in range(51):
        record(Topic.LEXICONS, study.pk, f"Change <{number}>")
    record(Topic.BACKUPS, None, "Made a backup")

    first, second = (researcher.page(f"settings/activity/?topic=lexicons&page={n}") for n in (1, 2))

    assert "Change &lt;50&gt;" in first.text
    assert re.findall(r"Change &lt;(\d+)", second.text) == ["0"]
    assert "Added researcher" not in second.text
    listed = researcher.api.get("/api/v1/studies/flood/activity/?topic=members").json()["results"]
    assert [it["summary"] for it in listed] == ["Added researcher"]
    assert "Made a backup" not in str(researcher.listed("activity"))
    assert researcher.page("settings/activity/?actor=%00").status_code == 400


def test_the_administrator_alone_reads_who_deleted_a_study(study, researcher):
    start_deleting(study=study, typed_name="flood")
    run_jobs()

    assert researcher.browser.get("/administration/activity/").status_code == 403
    User.objects.update(is_administrator=True)
    assert "Deleted the study flood" in researcher.browser.get("/administration/activity/").text
    assert not Entry.objects.exclude(study=None).exists()
