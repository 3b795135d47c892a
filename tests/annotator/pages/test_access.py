"""Every address outside the API's operations, tried by every kind of caller."""

import re
from copy import deepcopy
from typing import Any, NamedTuple

import pytest
from django.core.files.base import ContentFile
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from annotator.accounts.models import Comfort, User
from annotator.accounts.services import create_user, new_link
from annotator.corpus.services import draft_import
from annotator.studies.models import Role, Study
from annotator.studies.services import create_study, invite
from tests.annotator.api.test_access import ENDPOINTS
from tests.support.busy import (
    ANNOTATOR,
    AUTHOR,
    EXPERT,
    LEADS,
    MEMBERS,
    NOTE,
    RESEARCHER,
    busy_study,
)
from tests.support.forms import find_form
from tests.support.team import Person, new_study, run_jobs

STUDY = "studies/<slug>/"
VOTERS, ADMINISTRATOR = {"annotator", "reviewer"}, {"administrator"}
NON_MEMBERS = {"outsider", "leaver", "neighbour"} | ADMINISTRATOR
SIGNED_IN = MEMBERS | NON_MEMBERS
ANYONE = SIGNED_IN | {"nobody"}
# Where a caller is sent if a draft or an invitation has gone, or if the address is a button's.
LISTS = ("/studies/other/imports/", "/studies/other/team/", "/")


class Page(NamedTuple):
    """Who may open it, its path's arguments beside the slug, and who may post, if fewer."""

    allowed: set[str]
    path: dict[str, Any] = {}
    posters: set[str] | None = None


def routes(resolver, prefix=""):
    for it in resolver.url_patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(it.pattern))
        yield from routes(it, route) if isinstance(it, URLResolver) else [route]


@pytest.fixture
def pages():
    sound = busy_study("annotator")
    study, unled = Study.objects.get(), create_study(slug="unled")
    Comfort.objects.bulk_create(
        Comfort(user=user, has_accepted_notice=True) for user in User.objects.all()
    )
    draft = draft_import(study=study, files=[ContentFile(b"id,text\n11,A draft.\n", "draft.csv")])
    tweet, colleague = {"pk": sound["rule"].path["pk"]}, User.objects.get(username="colleague")

    def like(operation, allowed=None, **arguments):
        return Page(allowed or sound[operation].allowed, sound[operation].path | arguments)

    def link(address):
        return Page(ANYONE, {"key": address.split("/")[-2]})

    def each(allowed, *paths, posters=None):
        return dict.fromkeys(paths, Page(allowed, posters=posters))

    in_study = {
        **each(MEMBERS, "", "codebook/", "lexicons/propose/", "lexicons/yield.svg"),
        **each(VOTERS, "votes/", "training/"),
        **each(LEADS, "disputes/", "stuck/", "doubted/", "noted/", "ruled/"),
        **each(LEADS, "doubted/check/", "items/"),
        **each(LEADS, "codebook/edit/", "tweets/", "tweets/timeline.svg", "agreement/", "cues/"),
        **each(LEADS, "lexicons/disputes/", "lexicons/stuck/", "lexicons/ruled/"),
        **each(LEADS, "lexicons/subcategories/", "lexicons/lists/", "experiments/"),
        **each(LEADS, "progress/", "progress/finds.svg", "progress/retry/"),
        **each(RESEARCHER, "imports/", "funnel/", "progress/random/", "team/", "export/"),
        **each(RESEARCHER, "detect/", "detect/versions/"),
        **each(RESEARCHER, "settings/", "settings/erase/", "settings/delete/"),
        **each(RESEARCHER, "settings/activity/"),
        "lexicons/": Page(MEMBERS, posters=ANNOTATOR),
        "round/<round>/": Page(ANNOTATOR, {"round": 1}),
        "items/<pk>/": like("change_item"),
        "ruled/<pk>/promote/": like("promote_ruling", EXPERT),
        "codebook/<version>/": like("read_codebook_version"),
        "imports/<pk>/rejected/": like("list_rejected_rows"),
        "imports/<pk>/preview/": Page(RESEARCHER, {"pk": draft.pk}),
        "imports/<pk>/withdraw/": like("withdraw_import"),
        "tweets/<pk>/": Page(LEADS, tweet),
        "tweets/<pk>/put-back/": Page(RESEARCHER, tweet),
        "lexicons/uppercase/": Page(LEADS | ANNOTATOR),
        "lexicons/lists/<kind>/": like("read_list"),
        "lexicons/lists/<kind>/<version>/": like("read_list_version"),
        "experiments/<pk>/": like("read_experiment"),
        "experiments/<pk>/labels/": like("download_labels_used"),
        "experiments/<pk>/<key>.<format>": like("download_result", key="models", format="csv"),
        "detect/<pk>/": like("read_scoring"),
        "detect/versions/<version>/": like("read_detector"),
        "team/<pk>/void/": like("void_votes"),
        "invitations/<pk>/withdraw/": like("withdraw_invitation"),
        "export/<pk>/": like("download_export"),
        "export/<pk>/delete/": like("delete_export"),
    }
    return {STUDY + route: page for route, page in in_study.items()} | {
        **each(ANYONE, "sign-in/", "api/v1/docs/", "api/v1/schema/"),
        **each(SIGNED_IN, "", "new-study/", "sign-out/", "account/", "account/well-being/"),
        **each(ADMINISTRATOR, "administration/", "administration/activity/"),
        "setup/<key>/": link(new_link(purpose="administrator")),
        "welcome/<key>/": link(new_link(purpose="password", user=colleague)),
        "join/<key>/": link(invite(study=unled, name="Guest", roles=["annotator"])),
        "demo/<key>/": link(new_link(purpose="demo", user=colleague)),
        "demo/": Page(set()),
        "account/tokens/<pk>/revoke/": like("revoke_token", SIGNED_IN),
        "administration/people/<pk>/": Page(ADMINISTRATOR, {"pk": colleague.pk}),
        "administration/studies/<slug>/": Page(ADMINISTRATOR, {"slug": "unled"}),
    }


def callers():
    study, other = Study.objects.get(slug="flood"), new_study(0, slug="other")
    people = {role: Person(study, role.replace("annotator", "owner"), role) for role in Role.values}
    people |= {"leaver": Person(study, "leaver"), "neighbour": Person(other, "neighbour", *Role)}
    browsers = {name: person.browser for name, person in people.items()} | {"nobody": Client()}
    for name in ("outsider", "administrator"):
        browsers[name] = Client()
        browsers[name].force_login(create_user(username=name, is_administrator=name != "outsider"))
    return browsers


def send(browser, method, route, page, slug="flood"):
    """Whatever it changes is undone, in the browser too."""
    arguments, cookies = {"slug": slug} | page.path, deepcopy(browser.cookies)
    with transaction.atomic():
        url = "/" + re.sub(r"<(\w+)>", lambda it: str(arguments[it[1]]), route)
        response = getattr(browser, method)(url)
        transaction.set_rollback(True)
    browser.cookies = cookies
    return response


def is_refusal(answer):
    sent_to = answer.headers.get("Location", "")
    return answer.status_code in (403, 404) or sent_to.startswith("/sign-in/?next=")


def who_gets_in(browsers, route, page):
    """Those who may visit it, and those who may post to it."""
    visitors, posters = set(), set()
    for name, browser in browsers.items():
        visit, post = (send(browser, method, route, page) for method in ("get", "post"))
        is_button = visit.headers.get("Location") == "/"  # A visit to one leads anyone home.
        if not is_refusal(post if is_button else visit):
            visitors.add(name)
        if not is_refusal(post):
            posters.add(name)
        assert "default-src" in visit["Content-Security-Policy"], route
        said = (visit.getvalue() + post.getvalue()).decode(errors="ignore")
        assert name in LEADS or not (AUTHOR in said or NOTE in said), (route, name)
    return visitors, posters


def test_each_address_is_open_to_its_callers_and_to_no_one_else(pages):
    run_jobs()
    browsers = callers()
    operations = {"api/v1/" + re.sub(r"<\w+:", "<", it.route) for it in ENDPOINTS.values()}

    assert set(routes(get_resolver())) - operations == pages.keys()
    found = {route: who_gets_in(browsers, route, page) for route, page in pages.items()}
    assert found == {
        route: (page.allowed, page.posters or page.allowed) for route, page in pages.items()
    }

    neighbour = browsers["neighbour"]
    for route, page in pages.items():
        if route.startswith(STUDY):
            real, unreal = (send(neighbour, "post", route, page, it) for it in ("flood", "flop"))
            assert (real.status_code, real.text) == (404, unreal.text.replace("flop", "flood"))
        if route.startswith(STUDY) and "pk" in page.path:  # Another study's row, through one's own.
            for method in ("get", "post"):
                answer = send(neighbour, method, route, page, "other")
                assert answer.status_code == 404 or answer.url in LISTS, route


def test_one_study_cannot_withdraw_anothers_invitation(study):
    invite(study=study, name="Newcomer", roles=["annotator"])
    neighbour = Person(new_study(0, slug="other"), "neighbour", "researcher")

    neighbour.submit(f"invitations/{study.invitations.get().pk}/withdraw/")

    assert study.invitations.exists()


def test_a_researcher_who_is_removed_cannot_come_back_by_a_link_that_they_kept(study, researcher):
    leaver = Person(study, "leaver", "researcher")
    kept = leaver.submit("team/", name="Spare", roles=["researcher"]).context["link"]

    find_form(researcher.page("team/"), "Save roles").submit(**{f"roles-{leaver.member.pk}": []})

    assert leaver.browser.post(kept, {"as_current_user": ""}).status_code == 404
    assert leaver.page().status_code == 404


def test_the_api_needs_a_token_or_a_session_with_its_csrf_token(annotator):
    url = "/api/v1/studies/flood/assignments/next/"
    strict = Client(enforce_csrf_checks=True)

    assert strict.post(url).status_code == 401
    assert strict.post(url, headers={"Authorization": "Token wrong"}).status_code == 401
    strict.force_login(annotator.user)
    assert strict.post(url).status_code == 403


def test_only_those_who_are_allowed_create_studies(researcher):
    form = {"name": "A", "team_size": 1, "codebook": "targets"}

    assert "not allowed you" in researcher.browser.post("/new-study/", form).text


def test_a_visit_to_a_buttons_address_leads_home(annotator):
    assert annotator.browser.get("/sign-out/").url == "/"
