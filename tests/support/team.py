"""Setting a study up in this process, through the product's services."""

import io
import json

from django.core.files.base import ContentFile
from django.db.models import F
from django.test import Client

from annotator.accounts.models import Comfort, User
from annotator.accounts.services import create_token, create_user
from annotator.corpus.options import Options
from annotator.corpus.selectors import screened_tweets
from annotator.corpus.services import start_import
from annotator.exports.choices import Choices
from annotator.exports.writing import export_study
from annotator.jobs.running import run_here
from annotator.jobs.selectors import startable_jobs
from annotator.labeling.drawing import publish_suggestions
from annotator.labeling.models import Place
from annotator.labeling.queue import LEASE
from annotator.studies.services import add_member, create_study, set_roles
from tests.support.files import delimited
from tests.support.samples import tweets


def import_file(study, content, name="tweets.csv", **options):
    content = content.encode() if isinstance(content, str) else content
    job = start_import(study=study, files=[ContentFile(content, name)], options=Options(**options))
    run_here(job)
    return study.imports.get(job=job)


def import_rows(study, rows):
    return import_file(study, delimited([("id", "text"), *rows]))


def new_study(size=1, slug="flood", **protocol):
    study = create_study(slug=slug, **{"overlap": 0} | protocol)
    if size:
        import_rows(study, tweets(size))
    return study


def run_jobs():
    while job := startable_jobs().first():
        run_here(job)


def export_file(study, format, **choices):
    export_study(study=study, out=(out := io.BytesIO()), choices=Choices(format, **choices))
    return out.getvalue()


def exported(study, everything=True, **choices):
    content = export_file(study, "jsonl", everything=everything, **choices)
    return [json.loads(line) for line in content.decode().splitlines()]


class Person:
    """A member who uses the API with a token, and the pages with a session."""

    def __init__(self, study, name, *roles):
        self.study, self.name = study, name
        self.user = User.objects.named(name).first() or create_user(username=name)
        Comfort.objects.get_or_create(user=self.user, defaults={"has_accepted_notice": True})
        self.member = add_member(study=study, user=self.user, roles=roles)
        token = create_token(user=self.user, name="tests")
        self.api = Client(headers={"Authorization": f"Token {token}"})
        self.browser = Client()
        self.browser.force_login(self.user)

    def post(self, path, **body):
        return self.api.post(f"/api/v1/{path}", body, content_type="application/json")

    def ask(self, round=1, **body):
        return self.post(f"studies/{self.study.slug}/assignments/next/", round=round, **body)

    def next(self, round=1, **body):
        response = self.ask(round, **body)
        assert response.status_code in (200, 204), response.content
        return response.json() if response.content else None

    def send(self, action, assignment, label=None, **body):
        return self.post(f"assignments/{assignment['id']}/{action}/", label=label, **body)

    def vote(self, label, round=1, **body):
        """Vote on the next tweet, and return its assignment."""
        assignment = self.next(round)
        assert self.send("vote", assignment, label, **body).status_code == 200
        return assignment

    def drain(self, judge, round=1):
        done = []
        while assignment := self.next(round):
            done.append(self.vote(judge(assignment["tweet"]["text"]), round))
        return done

    def listed(self, kind="disputes"):
        return self.api.get(f"/api/v1/studies/{self.study.slug}/{kind}/").json()["results"]

    def rule(self, dispute, label, reason="It fits the codebook."):
        return self.post(f"disputes/{dispute['id']}/ruling/", label=label, reason=reason)

    def page(self, path=""):
        return self.browser.get(f"/studies/{self.study.slug}/{path}")

    def submit(self, path, **data):
        return self.browser.post(f"/studies/{self.study.slug}/{path}", data, follow=True)

    def leave(self):
        set_roles(member=self.member, roles=[])


def let_leases_lapse():
    Place.objects.exclude(leased_until=None).update(leased_until=F("leased_until") - 2 * LEASE)


def suggest_all(study):
    suggestion = {"probability": 0.9, "label": "positive", "reasons": []}
    ranked = screened_tweets(study).order_by("pk").values_list("pk", flat=True)
    publish_suggestions(study=study, ranked=[(pk, suggestion) for pk in ranked], are_draws=True)
