from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotator.api.endpoint import LEADS, MEMBERS, Call, Endpoint
from annotator.api.shapes import Input, ModelInput, ModelOutput, Output, key, one_of, strings
from annotator.labeling.items import MOST_EXAMPLES
from annotator.labeling.outcome import SURE
from annotator.studies import limits, services
from annotator.studies.models import Codebook
from annotator.studies.selectors import current_codebook
from annotator.studies.subcategories import KEYS, MOST_SUBCATEGORIES, NAME_PATTERN

CONTENT = ("question", "guidance", "examples", "subcategories")


class ExampleInput(Input):
    text = serializers.CharField(max_length=limits.MAX_EXAMPLE_TEXT_LENGTH)
    label = one_of(SURE)
    why = serializers.CharField(max_length=limits.MAX_EXAMPLE_LENGTH, allow_blank=True, default="")


class SubcategoryInput(Input):
    name = serializers.RegexField(
        NAME_PATTERN,
        max_length=limits.MAX_TITLE_LENGTH,
        required=False,
        help_text="Votes hold it, so keep it when the title changes. By default, from the title.",
    )
    title = serializers.CharField(max_length=limits.MAX_TITLE_LENGTH)
    key = one_of(KEYS, required=False)
    about = serializers.CharField(max_length=limits.MAX_ABOUT_LENGTH, allow_blank=True, default="")
    examples = strings(required=False)


class CodebookInput(ModelInput):
    based_on = key(help_text="The version that you edited.")
    examples = serializers.ListField(child=ExampleInput(), max_length=MOST_EXAMPLES, required=False)
    subcategories = serializers.ListField(
        child=SubcategoryInput(), max_length=MOST_SUBCATEGORIES, required=False
    )

    class Meta:
        model = Codebook
        fields = ("based_on", *CONTENT)
        extra_kwargs = {
            "question": {"required": False},
            "guidance": {"max_length": limits.MAX_GUIDANCE_LENGTH},
        }


class ReadInput(Input):
    ignores_unknown = True

    version = serializers.IntegerField(min_value=1)


class ExampleOutput(Output):
    text = serializers.CharField()
    label = one_of(SURE)
    why = serializers.CharField()


class SubcategoryOutput(Output):
    name = serializers.CharField()
    title = serializers.CharField()
    key = serializers.CharField()
    about = serializers.CharField()
    examples = strings()


class CodebookOutput(ModelOutput):
    examples = ExampleOutput(many=True)
    subcategories = SubcategoryOutput(many=True)

    class Meta:
        model = Codebook
        fields = ("version", *CONTENT, "created_at")


@Endpoint("GET", "codebook/", MEMBERS, answer=CodebookOutput)
def read_codebook(call: Call) -> Codebook:
    """Read the codebook that is in force."""
    return current_codebook(call.study)


@Endpoint("POST", "codebook/", LEADS, body=CodebookInput, answer=CodebookOutput)
def edit_codebook(call: Call) -> Codebook:
    """Add a version of the codebook.

    What you leave out stays as it is. 409 says that someone has added one since `based_on`.
    """
    return services.edit_codebook(study=call.study, author=call.user, **call.body)


@Endpoint("GET", "codebook/<int:version>/", MEMBERS, answer=CodebookOutput)
def read_codebook_version(call: Call, version: int) -> Codebook:
    """Read any version of the codebook, counting from 1."""
    return get_object_or_404(call.study.codebooks, version=version)


@Endpoint("POST", "codebook/read/", MEMBERS, body=ReadInput, name="codebook-read")
def note_codebook_read(call: Call) -> None:
    """Say that you have read a version, so that the desk stops showing its changes."""
    services.note_codebook_read(member=call.member, **call.body)
