"""Questions about the bot, a chat or its members."""

from liarpoker.playground.bot_api.method import ChatMethod, Method
from liarpoker.playground.telegram.access import reach
from liarpoker.playground.telegram.errors import BadRequest
from liarpoker.playground.telegram.model import Json
from liarpoker.playground.telegram.server import Telegram
from liarpoker.playground.telegram.wire import chat_json, member_json, message_json, present, user_json

_GIFTS = ("unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription", "gifts_from_channels")


class GetMe(Method):
    async def run(self, telegram: Telegram) -> Json:
        return user_json(telegram.bot) | {
            "can_join_groups": True,
            "can_read_all_group_messages": not telegram.world.privacy_mode,
            "has_main_web_app": telegram.world.has_main_web_app,
            "supports_inline_queries": False,
        }


class GetChat(ChatMethod):
    async def run(self, telegram: Telegram) -> Json:
        chat = reach(telegram, self.chat_id)
        pinned = chat.latest_pin()
        media = dict.fromkeys(("can_send_photos", "can_send_documents"), chat.allows_media)
        details = {
            "permissions": None if chat.is_private else {"can_send_messages": True, **media},
            "accent_color_id": chat.id % 7,
            "max_reaction_count": 11,
            "accepted_gift_types": dict.fromkeys(_GIFTS, False),
            "pinned_message": message_json(chat, pinned) if pinned else None,
        }
        return chat_json(chat) | present(details)


class GetChatMember(ChatMethod):
    user_id: int

    async def run(self, telegram: Telegram) -> Json:
        chat = reach(telegram, self.chat_id)
        if self.user_id == telegram.bot.id:
            return member_json(telegram.bot, chat.bot_role)
        if not (chat.is_private or chat.bot_role.is_admin):
            raise BadRequest("CHAT_ADMIN_REQUIRED")
        if self.user_id not in telegram.world.users:
            raise BadRequest("member not found")
        return member_json(telegram.world.users[self.user_id], chat.role_of(self.user_id))


class GetChatAdministrators(ChatMethod):
    return_bots: bool = False

    async def run(self, telegram: Telegram) -> list[Json]:
        chat = reach(telegram, self.chat_id)
        if chat.is_private:
            raise BadRequest("there are no administrators in the private chat")
        members = [(telegram.world.users[user_id], role) for user_id, role in chat.roles.items()]
        members.append((telegram.bot, chat.bot_role))
        return [member_json(user, role) for user, role in members if role.is_admin]
