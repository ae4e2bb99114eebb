"""The methods that the playground knows."""

from liarpoker.playground.bot_api import asking, commands, editing, receiving, sending
from liarpoker.playground.bot_api.method import Method

_METHODS: tuple[type[Method], ...] = (
    asking.GetMe,
    asking.GetChat,
    asking.GetChatMember,
    asking.GetChatAdministrators,
    commands.SetMyCommands,
    commands.GetMyCommands,
    commands.DeleteMyCommands,
    commands.SetChatMenuButton,
    commands.GetChatMenuButton,
    editing.EditMessageText,
    editing.EditMessageReplyMarkup,
    editing.DeleteMessage,
    editing.EditEphemeralMessageText,
    editing.DeleteEphemeralMessage,
    editing.PinChatMessage,
    editing.UnpinChatMessage,
    receiving.GetUpdates,
    receiving.SetWebhook,
    receiving.DeleteWebhook,
    receiving.GetWebhookInfo,
    receiving.AnswerCallbackQuery,
    sending.SendMessage,
    sending.SendPhoto,
    sending.SendDocument,
)
_BY_NAME = {method.__name__.lower(): method for method in _METHODS}


def method_named(name: str) -> type[Method] | None:
    return _BY_NAME.get(name.lower())


def spelt_properly(name: str) -> str:
    """Telegram takes a method's name in any case.

    >>> spelt_properly("SENDMESSAGE"), spelt_properly("sendPigeon")
    ('sendMessage', 'sendPigeon')
    """
    method = method_named(name)
    return method.__name__[0].lower() + method.__name__[1:] if method else name
