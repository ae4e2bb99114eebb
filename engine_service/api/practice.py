"""The route for practice hands. It is given no engine, so it can reach no game."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from engine_service import practice
from engine_service.api.dependencies import malformed, v1
from shared.model.practice import LessonProgress, LessonView

router = v1("practice")


@dataclass(frozen=True, slots=True)
class LessonRequest(LessonProgress):
    steps: Annotated[tuple[str, ...], Field(max_length=8)] = ()


@router.post("/practice")
async def follow(trail: LessonRequest) -> LessonView:
    """Plays a practice hand from the deal through these choices, and stores nothing."""
    try:
        return practice.follow(trail)
    except practice.StepNotOffered:
        raise malformed("steps", "they are not choices that this drill offers") from None
