"""Everything that a user's program can depend on, one fact a line.

`python -m tests.compat.surface` appends what is new to surface.txt. It never removes a line.
"""

import dataclasses
import inspect
import json
import re
from pathlib import Path
from typing import get_args, get_type_hints

import click

import disco_bus
from disco_bus import cli, watcher
from disco_bus.api.openapi import document
from disco_bus.config import Config
from disco_bus.model.card import CardFile

PROMISED = Path(__file__).with_name("surface.txt")
_PROTOCOLS = {f"__{name}__" for name in ("enter", "exit", "aenter", "aexit", "iter", "aiter", "await", "call", "len")}
_MADE_BY_USERS = ("Client", "AsyncClient", "Answer", "Defer")
_LIMITS = ("minimum", "exclusiveMinimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")


def _ours(thing):
    return inspect.isclass(thing) and thing.__module__.startswith("disco_bus.")


def _classes_in(annotation):
    if _ours(annotation):
        yield annotation
    for argument in get_args(annotation):
        yield from _classes_in(argument)


def _shown(default):
    return repr(default) if isinstance(default, str | int | float | tuple | None) else "..."


def _signature(name, function):
    """A line for each argument, so that a new optional one changes no other line, and a new required one does."""
    arguments = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    needed = [a.name for a in arguments if a.default is a.empty and a.kind not in (a.VAR_POSITIONAL, a.VAR_KEYWORD)]
    inner = inspect.unwrap(function)
    is_async = inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(inner)
    yield f"python {name}({', '.join(needed)}){' async' * is_async}"
    for position, each in enumerate(arguments):
        place = f" {position}" if each.kind <= each.POSITIONAL_OR_KEYWORD else ""
        default = "" if each.default is each.empty else f" = {_shown(each.default)}"
        yield f"python {name} takes {each.name}{default}, {each.kind.description}{place}"


def _class(cls, reached):
    name = cls.__name__
    yield f"python class {name}"
    for base in cls.__mro__[1:]:
        if base.__name__ in disco_bus.__all__ or (base.__module__ == "builtins" and base is not object):
            yield f"python {name} is a {base.__name__}"
    if name in _MADE_BY_USERS:
        yield from _signature(name, cls)
    # What a class inherits from an exported one is listed there.
    listed = {each for base in cls.__mro__[1:] if base.__name__ in disco_bus.__all__ for each in base.__mro__}
    members = {}
    for base in (base for base in reversed(cls.__mro__) if _ours(base) and base not in listed):
        members |= dict.fromkeys(inspect.get_annotations(base)) | dict(vars(base))
        if inspect.isfunction(init := vars(base).get("__init__")) and not dataclasses.is_dataclass(base):
            assigned = re.findall(r"^ +(self\.[\w., ]+?)(?::.*)? = ", inspect.getsource(init), re.MULTILINE)
            members = dict.fromkeys(re.findall(r"self\.(\w+)", " ".join(assigned))) | members
    for each in dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ():
        reached.extend(_classes_in(each.type) if not each.name.startswith("_") else ())
    for member, value in members.items():
        if (member.startswith("_") and member not in _PROTOCOLS) or member == "from_wire":
            continue
        if member in _PROTOCOLS or not inspect.isroutine(value) or not callable(getattr(cls, member, None)):
            constant = issubclass(cls, Exception) and isinstance(value, str | int)
            yield f"python {name}.{member}{f' = {value!r}' * constant}"
        else:
            yield from _function(f"{name}.{member}", getattr(cls, member), reached)


def _function(name, function, reached):
    yield from _signature(name, function)
    returned = inspect.signature(function).return_annotation
    if isinstance(returned, str):
        exported = {each: getattr(disco_bus, each) for each in disco_bus.__all__}
        returned = get_type_hints(function, localns=exported)["return"]
    for cls in _classes_in(returned):
        reached.append(cls)
        yield f"python {name} gives {cls.__name__}"


def python():
    """The exported names, and the classes that their calls give back."""
    reached = []
    for name in disco_bus.__all__:
        yield f"python disco_bus.{name}"
        if inspect.isclass(thing := getattr(disco_bus, name)):
            reached.append(thing)
        elif callable(thing):
            yield from _function(name, thing, reached)
    done = set()
    while reached:
        if (cls := reached.pop()) not in done:
            done.add(cls)
            yield from _class(cls, reached)


def _schema(name, schema, named, given):
    """`given` is true of what users write. A named shape in an answer is listed once, under its own name."""
    if reference := schema.get("$ref", "").rpartition("/")[2]:
        if not given:
            yield f"{name}: {reference}"
        yield from _schema(name if given else f"answer {reference}", named[reference], named, given)
    for option in schema.get("anyOf", ()):
        yield from _schema(name, option, named, given)
    facts = [f"{limit} {schema[limit]:.15g}" for limit in _LIMITS if limit in schema]
    if "type" in schema or not schema.keys() & {"$ref", "anyOf"}:
        yield f"{name}: {', '.join([schema.get('type', 'any'), *facts])}"
    if schema.get("default") is not None and not isinstance(schema["default"], dict):
        yield f"{name} = {json.dumps(schema['default'])}"
    for value in schema.get("enum", ()):
        yield f"{name} may be {value}"
    required = sorted(schema.get("required", ()))
    if given and "properties" in schema:
        yield f"{name} needs ({', '.join(required)})"
    for field, inner in schema.get("properties", {}).items():
        optional = "?" * (not given and field not in required)
        yield from _schema(f"{name}.{field}{optional}", inner, named, given)
    for key, mark in (("items", "[]"), ("additionalProperties", ".*")):
        if isinstance(schema.get(key), dict):
            yield from _schema(name + mark, schema[key], named, given)


def routes():
    api = document()
    named = api["components"]["schemas"]
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            name = f"route {operation['operationId']}"
            answers = {status: answer for status, answer in operation["responses"].items() if status < "300"}
            yield f"{name} is {method.upper()} {path}"
            for each in operation.get("parameters", ()):
                yield from _schema(f"{name} {each['in']}.{each['name']}", each["schema"], named, True)
            for status, part in [("body", operation.get("requestBody", {})), *answers.items()]:
                for media_type, content in part.get("content", {}).items():
                    label = f"{name} {status}" + f" {media_type}" * (media_type != "application/json")
                    yield from _schema(label, content.get("schema", {}), named, status == "body")
    yield from _schema("answer Error", named["Error"], named, False)


def _keys(name, model):
    """From the models, since their JSON Schema leaves out the keys that only a file may set."""
    for key, field in model.model_fields.items():
        path = f"{name}.{field.alias or key}"
        plain = isinstance(field.default, str | int | float)
        yield path + (" required" if field.is_required() else f" = {field.default!r}" if plain else "")
        for value in get_args(field.annotation):
            if isinstance(value, str):
                yield f"{path} may be {value}"
        for inner in _classes_in(field.annotation):
            yield from _keys(path, inner)


def _command(name, command):
    yield f"cli {name} needs ({', '.join(each.opts[-1] for each in command.params if each.required)})"
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for each in command.params:
        if each in arguments:
            labels = [f"argument {arguments.index(each)}{' repeated' * (each.nargs < 0)}"]
        else:
            labels = [flag + " VALUE" * (not each.is_flag) for flag in (*each.opts, *each.secondary_opts)]
        has_default = type(each.default) in (str, int, float)
        for label in labels:
            yield f"cli {name} {label}{' repeated' * each.multiple}{f' = {each.default!r}' * has_default}"
            for choice in getattr(each.type, "choices", ()):
                yield f"cli {name} {label} may be {choice}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for below in command.list_commands(context):
            yield from _command(f"{name} {below}", command.get_command(context, below))


def present():
    commands = [*_command("disco-bus", cli.main), *_command("disco_bus.watcher", watcher.main)]
    return {*python(), *routes(), *_keys("config", Config), *_keys("card", CardFile), *commands}


def promised():
    return set(PROMISED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    now, before = present(), promised()
    with PROMISED.open("a", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in sorted(now - before))
    print(f"Added {len(now - before)} lines.")
    if gone := sorted(before - now):
        raise SystemExit("\n".join(["Promised, and now changed or gone:", *gone]))
