"""Importing aiogram without building each of its 600 models, which takes 100 MB and most of a start."""

import re
import sys
from typing import Any

from pydantic import BaseModel


def load() -> None:
    """Before anything else imports aiogram. Pydantic then builds a model when it is first used."""
    rebuild = vars(BaseModel)["model_rebuild"]
    BaseModel.model_rebuild = classmethod(_put_off)  # type: ignore[assignment, method-assign]
    BaseModel.model_config["defer_build"] = True
    try:
        from aiogram import types
    finally:
        del BaseModel.model_config["defer_build"]
        BaseModel.model_rebuild = rebuild  # type: ignore[method-assign]
    for model in (types.User, types.Chat, types.Message, types.Update):  # Most others hold these.
        model.model_rebuild()


def _put_off(model: type[BaseModel], *, _types_namespace: dict[str, Any]) -> None:
    """Its module imports the other models that it names only for type checkers, so they are put there."""
    named = set(re.findall(r"\w+", str(model.model_fields))) & _types_namespace.keys()
    vars(sys.modules[model.__module__]).update((name, _types_namespace[name]) for name in named)
