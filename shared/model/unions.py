"""Telling pydantic which member of a union a value is, so that it does not try each.

A field that is a union of classes with a `kind` says `field(metadata=BY_KIND)`. A union anywhere else, such
as in a tuple, is annotated with a `Discriminator`, because the model does not import pydantic.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_args

BY_KIND = {"discriminator": "kind"}


@dataclass(frozen=True)
class Discriminator:
    type_of: Callable[[dict[str, Any]], type | None]
    """The member that a JSON object stands for."""

    def __get_pydantic_core_schema__(self, union: object, handler: Any) -> dict[str, object]:
        def member(value: object) -> str | None:
            found = self.type_of(value) if isinstance(value, dict) else type(value)
            return found.__name__ if found else None

        choices = {each.__name__: handler.generate_schema(each) for each in get_args(union)}
        return {"type": "tagged-union", "choices": choices, "discriminator": member}
