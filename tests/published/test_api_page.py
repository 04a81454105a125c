"""Every public name explains itself, and the API page says what the docstrings say."""

import inspect
import re
import sys
import typing
from contextlib import suppress
from functools import cached_property

import numpy.typing
import pytest
import refresh_api

import wurmeln_theory as wt

MODULES = refresh_api.public_names()
each_name = pytest.mark.parametrize("name", wt.__all__)


def test_the_page_is_current():
    is_current = refresh_api.PAGE.read_text(encoding="utf-8") == refresh_api.page()
    assert is_current, "run `make api`"


def test_a_docstring_becomes_markdown():
    docstring = (
        "Add.\n\nParameters\n----------\nx : int\n    One\n    term.\n\nExamples\n--------\nSo:\n>>> 1\n1"
    )
    assert list(refresh_api.paragraphs(docstring)) == [
        "Add.",
        "*Parameters*",
        "- `x` (`int`): One term.",
        "*Examples*",
        "So:",
        "```pycon\n>>> 1\n1\n```",
    ]


def functions_of(name):
    """The functions of ours behind a public name: itself, or its methods and properties, inherited ones too."""
    thing = getattr(wt, name)
    members = inspect.getmembers_static(thing) if inspect.isclass(thing) else [(name, thing)]
    for label, member in members:
        if isinstance(member, property):
            member = member.fget
        elif isinstance(member, cached_property):
            member = member.func
        member = inspect.unwrap(member) if callable(member) or isinstance(member, classmethod) else member
        is_ours = inspect.isfunction(member) and member.__module__.startswith("wurmeln_theory")
        if is_ours and (label.endswith("__") or not label.startswith("_")):
            yield label, member


def has_parameters(function):
    return bool(set(inspect.signature(function).parameters) - {"self", "cls"})


@each_name
def test_a_public_name_has_an_example(name):
    _, docstring = refresh_api.definition(name, MODULES[name])
    assert ">>>" in refresh_api.sections(docstring).get("Examples", "")


@each_name
def test_a_public_name_explains_its_parameters(name):
    thing = getattr(wt, name)
    unexplained = []
    for label, function in functions_of(name):
        if label in ("__init__", "__new__"):
            docstring = thing.__doc__
            wanted = {"Parameters", "Attributes"}
        elif label.startswith("__"):
            continue
        else:
            docstring = inspect.getdoc(function)
            wanted = {"Parameters"}
        headings = set(refresh_api.sections(inspect.cleandoc(docstring or "")))
        if not docstring or (has_parameters(function) and not wanted & headings):
            unexplained.append(label)
    assert unexplained == []


def holds_any(annotation, module):
    """Whether `Any` is part of a type, through any aliases. What numpy's own types hold is numpy's business."""
    if isinstance(annotation, typing.ForwardRef):
        annotation = annotation.__forward_arg__
    if isinstance(annotation, str):
        with suppress(NameError):  # a name that is imported only for type checkers
            return holds_any(eval(annotation, vars(sys.modules[module])), module)
        return bool(re.search(r"\bAny\b", annotation))
    origin = typing.get_origin(annotation)
    if origin is typing.Literal or getattr(origin, "__module__", "").startswith("numpy"):
        return False
    parts = annotation if isinstance(annotation, list) else typing.get_args(annotation)
    return annotation is typing.Any or any(holds_any(part, module) for part in parts)


def test_any_is_found_however_it_is_wrapped():
    assert holds_any(dict[str, typing.Callable[[typing.Any], int]] | None, __name__)
    assert holds_any("list[typing.Any]", __name__)
    assert holds_any("Unknown[Any]", __name__)
    assert not holds_any(numpy.typing.ArrayLike | None, __name__)


@each_name
def test_no_public_type_is_any(name):
    thing = getattr(wt, name)
    annotated = [function for _, function in functions_of(name)]
    if inspect.isclass(thing):
        annotated.append(thing)
    vague = [
        f"{owner.__name__}: {part}"
        for owner in annotated
        for part, annotation in inspect.get_annotations(owner).items()
        if not part.startswith("_") and holds_any(annotation, owner.__module__)
    ]
    assert vague == []
