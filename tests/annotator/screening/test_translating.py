from importlib import import_module

import pytest
from django.apps import apps

from annotator.activity.log import record
from annotator.activity.models import Topic
from annotator.corpus.models import Tweet
from annotator.corpus.search import search_among
from annotator.jobs import running
from annotator.jobs.services import request_refresh
from annotator.screening.services import TRANSLATE, configure_screening
from tests.support.libretranslate import API_KEY, run_libretranslate
from tests.support.team import import_file, run_jobs

HEADER = "id,text,lang,translation\n"
MIXED_ROWS = "1,hola,es,\n2,salut,fr,\n3,hola amigo,es,\n4,hallo,de,hi there\n5,habari,sw,\n"


@pytest.fixture
def server(researcher):
    with run_libretranslate() as server:
        configure_server(researcher, server, API_KEY)
        yield server


def configure_server(person, server, api_key):
    person.user.is_administrator = True
    person.user.save()
    fields = {"action": "translation", "url": server.url, "api_key": api_key}
    person.browser.post("/administration/", fields)


def translate_study(researcher, target="en"):
    researcher.submit("funnel/", step="translation", into=target)
    run_jobs()


def get_translations():
    return dict(Tweet.objects.values_list("text", "translation"))


def get_sent_texts(server):
    return [text for body in server.requests for text in body["q"]]


def run_migration():
    migration = import_module("annotator.screening.migrations.0003_mark_unverified_translations")
    migration.mark_unverified_translations(apps, None)


@pytest.fixture
def upgraded_study(study, server):
    """A study in which version 0.1.0 translated one mixed batch from Spanish."""
    import_file(study, HEADER + MIXED_ROWS)
    run_jobs()
    record(Topic.EXPORTS, study.pk, "Sent the tweets to be translated into en")
    for tweet in Tweet.objects.filter(translation=""):
        Tweet.objects.filter(pk=tweet.pk).update(translation=f"es>en {tweet.text}")
    run_migration()
    return study


def test_nothing_is_sent_without_a_request(study, server):
    import_file(study, HEADER + MIXED_ROWS)

    run_jobs()

    assert server.requests == []


def test_only_untranslated_foreign_tweets_are_sent(study, server, researcher, annotator):
    import_file(study, f"{HEADER}1,hola,es,\n2,hello,en,\n3,salut,fr,hi\n")

    translate_study(researcher)

    assert get_sent_texts(server) == ["hola"]
    tweets = [assignment["tweet"] for assignment in annotator.drain(lambda _: "negative")]
    assert {tweet["text"]: tweet.get("translation") for tweet in tweets} == {
        "hola": "es>en hola",
        "hello": None,
        "salut": "hi",
    }


def test_each_request_has_one_source_language(study, server, researcher):
    import_file(study, HEADER + MIXED_ROWS)

    translate_study(researcher)

    assert [(body["source"], body["q"]) for body in server.requests] == [
        ("es", ["hola", "hola amigo"]),
        ("fr", ["salut"]),
    ]
    assert get_translations()["salut"] == "fr>en salut"


def test_unsupported_language_is_reported(study, server, researcher):
    import_file(study, HEADER + MIXED_ROWS)

    translate_study(researcher)

    assert get_translations()["habari"] == ""
    assert "the server lacks their language: Swahili (1)." in researcher.page("funnel/").text


@pytest.mark.parametrize(
    ("language", "target", "expected"),
    [
        ("zh", "en", "zh-Hans>en text"),
        ("no", "en", "nb>en text"),
        ("pt-BR", "en", "pt>en text"),
        ("en", "zh", "en>zh-Hans text"),
        ("no", "nb", ""),
    ],
)
def test_language_codes_are_the_servers(study, server, researcher, language, target, expected):
    import_file(study, f"{HEADER}1,text,{language},\n")

    translate_study(researcher, target)

    assert get_translations() == {"text": expected}


def test_unsupported_target_is_refused_before_text_is_sent(study, server, researcher):
    import_file(study, HEADER + MIXED_ROWS)

    translate_study(researcher, "xx")

    assert server.requests == []
    assert "Translate into one of: de, en, es" in researcher.page("funnel/").text


def test_batch_over_the_servers_limit_is_split(study, server, researcher):
    import_file(study, HEADER + MIXED_ROWS)
    server.batch_limit = 1

    translate_study(researcher)

    assert get_translations()["hola amigo"] == "es>en hola amigo"


def test_overlong_texts_do_not_block_later_jobs(study, server, researcher, monkeypatch):
    rows = "".join(f"{index},hola amigo {index},es,\n" for index in range(12))
    import_file(study, f"{HEADER}{rows}12,hola,es,\n")
    server.char_limit = 5
    monkeypatch.setattr(running, "TURN_SECONDS", 0)

    translate_study(researcher)

    assert get_translations()["hola"] == "es>en hola"
    assert "--char-limit: 12." in researcher.page("funnel/").text


def test_server_error_is_shown(study, server, researcher):
    import_file(study, f"{HEADER}1,hola,es,\n")
    configure_server(researcher, server, "wrong")

    translate_study(researcher)

    assert "answered 403: Invalid API key" in researcher.page("funnel/").text
    assert get_translations() == {"hola": ""}


def test_only_the_administrator_names_a_server(researcher):
    assert researcher.browser.post("/administration/", {"action": "translation"}).status_code == 403
    assert "has not named" in researcher.submit("funnel/", step="translation", into="en").text


def test_upgrade_sends_nothing_even_for_a_queued_job(upgraded_study, server, researcher):
    request_refresh(study_id=upgraded_study.pk, task=TRANSLATE)

    run_jobs()

    assert server.requests == []
    assert "from the wrong language: 5." in researcher.page("funnel/").text


def test_translating_again_replaces_only_wrong_machine_translations(upgraded_study, researcher):
    translate_study(researcher)

    assert get_translations() == {
        "hola": "es>en hola",
        "salut": "fr>en salut",
        "hola amigo": "es>en hola amigo",
        "hallo": "hi there",
        "habari": "",
    }
    assert search_among(Tweet.objects.all(), "fr salut").count() == 1
    assert "from the wrong language" not in researcher.page("funnel/").text


def test_translation_is_verified_once(upgraded_study, server, researcher):
    translate_study(researcher)
    server.requests.clear()

    translate_study(researcher)

    assert server.requests == []


def test_excluded_tweets_are_not_sent_for_verification(upgraded_study, server, researcher):
    configure_screening(study=upgraded_study, languages=["es", "fr"])

    translate_study(researcher)

    assert set(get_sent_texts(server)) == {"hola", "salut", "hola amigo"}


def test_upgrade_ignores_a_study_that_was_never_translated(study, researcher):
    import_file(study, HEADER + MIXED_ROWS)

    run_migration()

    assert "from the wrong language" not in researcher.page("funnel/").text
