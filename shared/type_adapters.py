"""JSON for the model's dataclasses, checked against their types."""

from typing import Any, TypeVar

from pydantic import TypeAdapter
from typing_extensions import TypeForm

_T = TypeVar("_T")
_ADAPTERS: dict[object, TypeAdapter[Any]] = {}


def adapter(shape: TypeForm[_T]) -> TypeAdapter[_T]:
    """Building one takes milliseconds, so each is kept."""
    if shape not in _ADAPTERS:
        _ADAPTERS[shape] = TypeAdapter(shape)
    return _ADAPTERS[shape]
