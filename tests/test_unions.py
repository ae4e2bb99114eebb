"""pydantic tries every member of a union that has no discriminator, which is slow and gives poor errors."""

import pkgutil
from dataclasses import dataclass, is_dataclass
from importlib import import_module
from typing import get_args

import shared.model
from engine_service.rules.events import Event
from engine_service.rules.formats import RULESETS
from shared.model.commands import Join, Pause
from shared.model.unions import Discriminator
from shared.type_adapters import adapter

MODULES = [import_module(f"shared.model.{each.name}") for each in pkgutil.iter_modules(shared.model.__path__)]
SHAPES = {
    *(each for module in MODULES for each in vars(module).values() if isinstance(each, type)),
    *(shape for rules in RULESETS.values() for shape in (rules.game, rules.table, rules.player)),
    *get_args(Event),
} - {Discriminator}


def plain_unions(schema):
    """Of classes. Those of pydantic's own, for a fraction, have none."""
    if isinstance(schema, dict):
        if schema.get("type") == "union" and any(
            "cls" in each or "schema_ref" in each for each in schema["choices"]
        ):
            yield schema
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        yield from plain_unions(part)


def test_every_union_that_is_stored_or_sent_has_a_discriminator():
    shapes = list(filter(is_dataclass, SHAPES))
    assert len(shapes) > 200
    assert [shape.__name__ for shape in shapes if any(plain_unions(adapter(shape).core_schema))] == []


def test_a_union_without_one_would_be_found():
    @dataclass
    class Holder:
        commands: tuple[Join | Pause, ...]

    assert any(plain_unions(adapter(Holder).core_schema))
