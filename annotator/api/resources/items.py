from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotator.api.endpoint import LEADS, Call, Endpoint
from annotator.api.paging import page_of
from annotator.api.shapes import Input, ModelOutput, Number, one_of
from annotator.labeling import items
from annotator.labeling.models import Item
from annotator.labeling.outcome import SURE
from annotator.studies.limits import MAX_CHECK_SHARE, MAX_EXAMPLE_LENGTH, MAX_EXAMPLE_TEXT_LENGTH
from annotator.studies.models import Study
from annotator.studies.services import configure_study


class ItemQuery(Input):
    use = one_of(Item.Use.values, required=False)


class ItemInput(Input):
    use = one_of(Item.Use.values)
    text = serializers.CharField(max_length=MAX_EXAMPLE_TEXT_LENGTH)
    label = one_of(SURE)
    why = serializers.CharField(max_length=MAX_EXAMPLE_LENGTH)


class ItemAnswerInput(Input):
    label = one_of(SURE, required=False)
    why = serializers.CharField(max_length=MAX_EXAMPLE_LENGTH, required=False)


class TrainingRulesInput(Input):
    pass_mark = Number(min_value=0, max_value=1, required=False, help_text="0 asks no one.")
    check_share = Number(min_value=0, max_value=MAX_CHECK_SHARE, required=False)


class ItemOutput(ModelOutput):
    label = one_of(SURE)
    asked = serializers.IntegerField(help_text="How often it has been answered.")
    right = serializers.IntegerField()

    class Meta:
        model = Item
        fields = ("id", "use", "text", "label", "why", "asked", "right")


class TrainingRulesOutput(ModelOutput):
    class Meta:
        model = Study
        fields = ("pass_mark", "check_share")


def _item(call: Call, pk: int) -> Item:
    return get_object_or_404(items.scored_items(call.study), pk=pk)


@Endpoint("GET", "items/", LEADS, query=ItemQuery, answer=page_of(ItemOutput))
def list_items(call: Call) -> dict[str, Any]:
    """List the training and check items."""
    return call.page(items.scored_items(call.study).filter(**call.query))


@Endpoint("POST", "items/", LEADS, body=ItemInput, answer=ItemOutput, status=201)
def add_item(call: Call) -> Item:
    """Add a training or check item."""
    return _item(call, items.add_item(study=call.study, **call.body).pk)


@Endpoint("PATCH", "items/<int:pk>/", LEADS, body=ItemAnswerInput, answer=ItemOutput)
def change_item(call: Call, pk: int) -> Item:
    """Change an item's answer or its explanation."""
    items.change_item(item=_item(call, pk), **call.body)
    return _item(call, pk)


@Endpoint("DELETE", "items/<int:pk>/", LEADS)
def retire_item(call: Call, pk: int) -> None:
    """Retire an item."""
    items.retire_item(_item(call, pk))


@Endpoint("GET", "items/rules/", LEADS, answer=TrainingRulesOutput)
def read_training_rules(call: Call) -> Study:
    """Read the pass mark, and the share of checks in the queue."""
    return call.study


@Endpoint("PATCH", "items/rules/", LEADS, body=TrainingRulesInput, answer=TrainingRulesOutput)
def change_training_rules(call: Call) -> Study:
    """Change the pass mark, or the share of checks in the queue."""
    return configure_study(study=call.study, **call.body)
