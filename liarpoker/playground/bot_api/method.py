"""What every Bot API method has in common."""

from abc import abstractmethod

from pydantic import BaseModel, ConfigDict

from liarpoker.playground.telegram.server import Telegram


class Parameters(BaseModel):
    """Telegram ignores a misspelt parameter. The playground refuses it, so that a test notices."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Method(Parameters):
    """A subclass is named after its method, and its fields are the parameters that the playground knows."""

    @abstractmethod
    async def run(self, telegram: Telegram) -> object: ...

    def chat(self) -> int | None:
        """The chat that sees the result."""
        return None


class ChatMethod(Method):
    chat_id: int

    def chat(self) -> int:
        return self.chat_id
