"""aiogram's models are built only when they are used, and then every one of them can be."""

import subprocess
import sys

_IN_A_NEW_PYTHON = """
from bot import telegram_types
telegram_types.load()
from aiogram import methods, types
named = (getattr(module, name) for module in (methods, types) for name in module.__all__)
models = [each for each in named if hasattr(each, "model_rebuild")]
print(sum(each.__pydantic_complete__ for each in models))
for each in models:
    each.model_rebuild()
print(sum(each.__pydantic_complete__ for each in models), len(models))
"""


def test_few_models_are_built_at_first_and_all_can_be():
    printed = subprocess.check_output([sys.executable, "-c", _IN_A_NEW_PYTHON], text=True)
    at_first, at_last, every = map(int, printed.split())
    assert at_first < 20
    assert at_last == every > 400
