from typing import Any

from rest_framework import serializers

from annotator.api.endpoint import RESEARCHERS, Call, Endpoint
from annotator.api.shapes import Input, Output, Several, counts, one_of, strings
from annotator.corpus.models import Screening
from annotator.corpus.selectors import screening_of, tweet_with_id
from annotator.screening import services
from annotator.screening.funnel import change_funnel as change
from annotator.screening.funnel import funnel
from annotator.screening.negativity import losses
from annotator.studies.models import Study


class FunnelInput(Input):
    folding = one_of(Screening.Folding.values, required=False)
    languages = Several(
        child=serializers.CharField(), required=False, help_text="Those to keep. None keeps all."
    )
    negativity = one_of(Screening.Negativity.values, required=False)


class FunnelWithDictionaryInput(FunnelInput):
    dictionary = serializers.FileField(required=False, help_text="A LIWC .dic file.")


class TranslationInput(Input):
    into = serializers.RegexField(services.LANGUAGE_PATTERN, help_text="A code, such as en.")


class PutBackInput(Input):
    id = serializers.CharField(trim_whitespace=False, help_text="The tweet's.")


class LossOutput(Output):
    lost = serializers.IntegerField()
    tried = serializers.IntegerField()
    positives = serializers.IntegerField()


class FunnelOutput(Output):
    folding = one_of(Screening.Folding.values, source="screening.folding")
    languages = strings(source="screening.languages", help_text="Those kept. None keeps all.")
    negativity = one_of(Screening.Negativity.values, source="screening.negativity")
    translate_into = serializers.CharField(source="screening.translate_into")
    total = serializers.IntegerField(source="funnel.total")
    left = serializers.IntegerField(source="funnel.left")
    set_aside = counts(source="funnel.set_aside", help_text="By step.")
    by_language = counts(help_text="Distinct tweets.")
    losses = serializers.DictField(
        child=LossOutput(), help_text="The known positives that each negativity filter would lose."
    )
    is_busy = serializers.BooleanField(source="funnel.is_busy", help_text="The counts will change.")
    failures = strings(source="funnel.errors")
    translation_notices = strings(
        source="funnel.translation_notices", help_text="On tweets that lack a reliable translation."
    )


def _state(study: Study) -> dict[str, Any]:
    screening, counted = screening_of(study), funnel(study)
    return {
        "screening": screening,
        "funnel": counted,
        "by_language": dict(counted.languages),
        "losses": losses(screening),
    }


@Endpoint("GET", "funnel/", RESEARCHERS, answer=FunnelOutput)
def read_funnel(call: Call) -> dict[str, Any]:
    """Read the funnel's settings, and what each step has set aside."""
    return _state(call.study)


@Endpoint(
    "PATCH",
    "funnel/",
    RESEARCHERS,
    body=FunnelInput,
    upload=FunnelWithDictionaryInput,
    answer=FunnelOutput,
)
def change_funnel(call: Call) -> dict[str, Any]:
    """Change some of the funnel's settings.

    The tweets follow in the background.
    """
    change(study=call.study, **call.body)
    return _state(call.study)


@Endpoint("POST", "funnel/translate/", RESEARCHERS, body=TranslationInput)
def translate(call: Call) -> None:
    """Start translating, through the server that the administrator has named."""
    services.start_translating(study=call.study, **call.body)


@Endpoint("POST", "funnel/put-back/", RESEARCHERS, body=PutBackInput)
def put_back(call: Call) -> None:
    """Put a tweet back among those to be labelled, for good."""
    services.put_back(tweet_with_id(call.study, call.body["id"]))
