"""Descriptions of the public interfaces, as lines that every later version must still give."""

import csv
import json
from argparse import SUPPRESS
from zipfile import ZipFile

from django.core.management import get_commands, load_command_class

from tests.support.files import delimited
from tests.support.samples import labelled

REQUIRED_INPUT = " [required input]"
# The keys of these objects come from the data, so they are not part of the interface.
DATA_KEYED_FIELDS = {"columns", "subcategories"}


def describe_commands():
    """Yield each command's positional arguments, options and choices."""
    for command in (name for name, app in get_commands().items() if app == "annotator"):
        yield f"command {command}"
        if command in ("migrate", "createsuperuser"):  # Django defines their options.
            continue
        parser = load_command_class("annotator", command).create_parser("secondround", command)
        actions = [action for action in parser._actions if action.help != SUPPRESS]
        positionals = [action for action in actions if not action.option_strings]
        for action in actions:
            for name in action.option_strings or [f"argument {positionals.index(action)}"]:
                prefix = f"command {command} {name}"
                yield f"{prefix} nargs={1 if action.nargs is None else action.nargs}"
                yield from (f"{prefix} = {choice}" for choice in action.choices or ())
                if action.required:
                    yield prefix + REQUIRED_INPUT


def describe_api(schema):
    """Yield the operations, fields, types and enum values of the OpenAPI document `schema`."""
    components = schema["components"]["schemas"]
    for name, component in components.items():
        if "enum" not in component:
            yield from _describe_type(f"schema {name}", component, components)
        if name.endswith("Request"):
            required_fields = component.get("required", ())
            yield from (f"schema {name}.{field}{REQUIRED_INPUT}" for field in required_fields)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            yield from _describe_operation(f"api {method.upper()} {path}", operation, components)


def _describe_operation(prefix, operation, components):
    yield f"{prefix} operationId={operation['operationId']}"
    for parameter in operation.get("parameters", ()):
        name = f"{prefix} {parameter['in']}.{parameter['name']}"
        yield from _describe_type(name, parameter["schema"], components)
        if parameter.get("required"):
            yield name + REQUIRED_INPUT
    bodies = {"request": operation.get("requestBody", {})}
    bodies |= {code: body for code, body in operation["responses"].items() if code.startswith("2")}
    for name, body in bodies.items():
        if name != "request" and "content" not in body:
            yield f"{prefix} {name}"
        for media_type, content in body.get("content", {}).items():
            yield from _describe_type(
                f"{prefix} {name} {media_type}", content["schema"], components
            )


def _describe_type(prefix, node, components):
    if "$ref" in node:
        name = node["$ref"].rpartition("/")[2]
        if "enum" in components[name]:  # An enum's name is generated, so only its values are fixed.
            yield from _describe_type(prefix, components[name], components)
        else:
            yield f"{prefix}: {name}"
    elif "enum" in node:
        yield from (f"{prefix} = {json.dumps(value)}" for value in node["enum"])
    elif "properties" in node:
        for field, child in node["properties"].items():
            yield from _describe_type(f"{prefix}.{field}", child, components)
    elif "items" in node:
        yield from _describe_type(f"{prefix}[]", node["items"], components)
    elif alternatives := node.get("allOf") or node.get("oneOf"):
        for child in alternatives:
            yield from _describe_type(prefix, child, components)
    else:
        yield f"{prefix}: {node.get('type', 'any')}"


def describe_outputs(site):
    """Yield the fields that commands print and write on `site`, which holds a release's data."""
    directory = site.folder
    (directory / "labelled.csv").write_bytes(delimited(labelled(60, seed=7)))
    votes = [(item, name, (item + len(name)) % 3 % 2) for item in range(9) for name in ("a", "bb")]
    (directory / "votes.csv").write_bytes(delimited([("item", "annotator", "label"), *votes]))
    for command_line in (
        "export_study flood tweets.jsonl --all",
        "export_study demo-flood votes.jsonl --rows votes",
        "export_study flood public.jsonl --public",
        "export_study demo-flood public_votes.jsonl --public --rows votes",
        "export_study flood tweets.csv",
        "export_study flood bundle.zip",
        "score flood labelled.csv scores.jsonl --detector 1",
        "import_tweets flood labelled.csv",
        "erase_tweets flood 1",
        "backup backup.zip",
        "agreement votes.csv",
        "evaluate labelled.csv --models knn --seeds 1",
        "simulate labelled.csv",
    ):
        command, *arguments = command_line.split()
        output = json.loads(site.run(command, *arguments, "--json"))
        yield from _describe_fields(f"output {command} --json", output)
    site.run("export_model", "flood", "card.json", "--detector", "1")
    yield from _describe_fields(
        "file card.json", json.loads((directory / "card.json").read_bytes())
    )
    for path in directory.glob("*.jsonl"):
        for line in path.read_bytes().splitlines():
            yield from _describe_fields(f"file {path.name}", json.loads(line))
    with (directory / "tweets.csv").open(encoding="utf-8-sig") as file:
        yield from (f"file tweets.csv {column}" for column in next(csv.reader(file)))
    with ZipFile(directory / "bundle.zip") as bundle:
        yield from (f"file bundle.zip {name}" for name in bundle.namelist())


def _describe_fields(prefix, value):
    if isinstance(value, list):
        for element in value:
            yield from _describe_fields(f"{prefix}[]", element)
    elif isinstance(value, dict):
        for field, child in value.items():
            yield f"{prefix} {field}"
            if field not in DATA_KEYED_FIELDS:
                yield from _describe_fields(f"{prefix} {field}", child)
