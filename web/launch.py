"""Who a viewer is, by the data that Telegram gave their page as it opened."""

import hmac
from dataclasses import dataclass
from urllib.parse import parse_qsl

from shared import launches
from shared.locales import DEFAULT_LANGUAGE
from shared.model.units import Time
from shared.model.wire import Person
from shared.type_adapters import adapter
from web.frames import Closing, Dismissed


@dataclass(frozen=True, slots=True)
class Launch:
    person: Person
    expires_at: Time


@dataclass(frozen=True, slots=True)
class _TelegramUser:
    id: int
    first_name: str
    last_name: str = ""
    username: str = ""
    language_code: str = DEFAULT_LANGUAGE


def checked(data: str, key: bytes, now: Time) -> Launch:
    fields = dict(parse_qsl(data, keep_blank_values=True))
    if not hmac.compare_digest(launches.signature(key, fields).encode(), fields.get("hash", "").encode()):
        raise Dismissed(Closing.BAD_LAUNCH)
    try:
        user, at = adapter(_TelegramUser).validate_json(fields["user"]), int(fields["auth_date"])
    except (KeyError, ValueError):
        raise Dismissed(Closing.BAD_LAUNCH) from None
    if now >= at + launches.GOOD_FOR:
        raise Dismissed(Closing.EXPIRED)
    name = f"{user.first_name} {user.last_name}" if user.last_name else user.first_name
    return Launch(Person(user.id, name, user.language_code, user.username), at + launches.GOOD_FOR)
