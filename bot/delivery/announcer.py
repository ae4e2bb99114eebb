"""Which of a game's announcements each reader gets, and with what: a picture, a file or the finale."""

from dataclasses import replace
from functools import partial

from bot.delivery.group_panels import GroupPanels
from bot.delivery.panels import panel_name
from bot.delivery.picture_queue import Picture
from bot.delivery.prompts import MOST_MENTIONS
from bot.delivery.recipients import Recipient, Recipients
from bot.delivery.seat_panels import SeatPanels
from bot.features import pictures
from bot.features.account import notify
from bot.features.announcements import announcement
from bot.features.finale.screens import keepsakes
from bot.features.onlookers import screens as onlookers
from bot.features.solo.screens import review
from bot.features.table.group import invitation, out_of_reach
from bot.features.tournament.news import archive
from bot.render.screen import Screen
from shared.model import notices
from shared.model.game import RetireReason
from shared.model.notices import Announcement, HandOver
from shared.model.units import PlayerId, is_robot
from shared.model.views import GameView
from shared.model.wire import Outbox

_LOST_IN_A_CROWD = notices.PlayerMoved | notices.StoodUp


class Announcer:
    def __init__(self, recipients: Recipients, in_the_group: GroupPanels, seats: SeatPanels) -> None:
        self._recipients = recipients
        self._in_the_group = in_the_group
        self._seats = seats
        self._invited: dict[notices.Invited, dict[PlayerId, int]] = {}
        """Invitations on their way, with each guest's notice."""
        self._pictures: dict[str, tuple[Announcement, Picture]] = {}
        """The latest in each language."""
        self._retired: set[PlayerId] = set()
        """As announced, since a retirement brings no new view of the game."""

    def to_the_group(self, seq: int, news: Announcement, outbox: Outbox) -> None:
        recipients, is_crowded, result_of = self._recipients, self._in_the_group.is_crowded, None
        self._retired.update(each.player for each in onlookers.retirements_in(news))
        if recipients.has_no_group:
            return
        if isinstance(news, HandOver):
            if not (_matters_to_all(news) or (news.shown and news.tag is None and not is_crowded)):
                return  # The live message says who won; the group need not keep it.
            result_of = None if is_crowded else panel_name(news.table)
        elif is_crowded and isinstance(news, _LOST_IN_A_CROWD):
            return
        recipients.tell(None, seq, self._screen(news, None, outbox), result_of)
        if pictures.has_one(news) and not is_crowded:
            recipients.group.illustrate(seq, self._picture(news, None))
        if isinstance(news, notices.GameOver) and outbox.finale:
            for keepsake in keepsakes(recipients.fmt(None), news, outbox.finale):
                recipients.tell(None, seq, keepsake)

    def to_a_player(
        self, seq: int, news: Announcement, player: PlayerId, outbox: Outbox, game: GameView | None
    ) -> None:
        recipients, is_away = self._recipients, player in self._seats.away
        digest = recipients.notify(player).digest
        if isinstance(news, HandOver):
            self._result(seq, news, player, outbox)
        elif isinstance(news, notices.MarkedAway):
            self._mark_away(seq, news, player, game)
        elif not ((is_away or digest) and notify.is_running_news(news)) and not (
            is_away and _spares(news, player)
        ):
            if isinstance(news, notices.Invited):
                self._invited.setdefault(news, {})[player] = seq
            screen = self._screen(news, player, outbox)
            if digest and game and isinstance(news, notices.DayClosed):
                screen = notify.digest(recipients.fmt(player), screen, game, news.day)
            recipients.tell(player, seq, screen)
        if isinstance(news, notices.GameOver) and outbox.finale and game and game.solo:
            recipients.tell(player, seq, review(recipients.fmt(player), outbox.finale, game.detectives))
        elif game and self._goes_on(game) and not game.solo:
            self._offer_to_watch(seq, news, player, game)

    def _goes_on(self, game: GameView) -> bool:
        """A blitz that keeps its time ends once only computers are left (C38)."""
        left = {each.player for each in game.standings if not each.retired} - self._retired
        return not (game.status.is_over or (game.ends_at and all(map(is_robot, left))))

    def _offer_to_watch(self, seq: int, news: Announcement, player: PlayerId, game: GameView) -> None:
        for retired in onlookers.retirements_in(news):
            if retired.player == player and retired.reason is not RetireReason.REMOVED:
                fmt, has_lies = self._recipients.fmt(player), not game.format.is_tournament
                screen = onlookers.offer(fmt, retired, len(game.standings), has_lies=has_lies)
                self._recipients.tell(player, seq, screen)

    def invite_the_unreachable(self) -> None:
        """Once an invitation has been tried on all its guests, the group has it for those it missed."""
        recipients = self._recipients
        for invited, guests in list(self._invited.items()):
            if any(owed <= seq for guest, seq in guests.items() for owed in recipients.queue(guest).owed()):
                continue
            del self._invited[invited]
            queues = {guest: recipients.queue(guest) for guest in guests}
            if missed := [
                guest for guest, queue in queues.items() if queue.refused_the_last or not queue.reachable
            ]:
                screen = invitation(recipients.fmt(None), invited, missed[:MOST_MENTIONS], recipients.people)
                recipients.tell(None, min(guests.values()), screen)
                recipients.group.flush()

    def _result(self, seq: int, result: HandOver, player: PlayerId, outbox: Outbox) -> None:
        """A hand that they did not see through is shown only until the next one ends."""
        recipients, took_part = self._recipients, notify.took_part(result, player)
        if player in self._seats.away and not took_part:
            return
        is_kept = took_part and not recipients.notify(player).digest
        is_out = any(each.player == player for each in result.retirements)
        screen = self._screen(result, player, outbox)
        recipients.tell(player, seq, screen, panel_name(result.table), fleeting=not (is_kept or is_out))
        if is_kept and pictures.has_one(result) and _is_verdict(result):
            recipients.queue(player).illustrate(seq, self._picture(result, player))

    def _mark_away(
        self, seq: int, marked: notices.MarkedAway, player: PlayerId, game: GameView | None
    ) -> None:
        """Their own panel says so. If that cannot reach them, the group and the GMs hear instead."""
        recipients = self._recipients
        if player in self._seats.away:
            self._seats.mark_away(player, marked)
        if not recipients.queue(player).reachable:
            recipients.tell(None, seq, out_of_reach(recipients.fmt(None), player, recipients.people))
            for gm in (each for each in (game.gms if game else ()) if each != player):
                recipients.tell(gm, seq, out_of_reach(recipients.fmt(gm), player))

    def _screen(self, news: Announcement, reader: Recipient, outbox: Outbox) -> Screen:
        screen = announcement(self._recipients.fmt(reader), news, reader)
        if isinstance(news, notices.DecksSealed):
            return replace(screen, attachment=archive(news, outbox.archives))
        return screen

    def _picture(self, news: Announcement, reader: Recipient) -> Picture:
        language = self._recipients.language(reader)
        if language not in self._pictures or self._pictures[language][0] != news:
            self._pictures[language] = news, Picture(partial(pictures.of, self._recipients.fmt(reader), news))
        return self._pictures[language][1]


def _is_verdict(result: HandOver) -> bool:
    return any(hand.accusers for hand in result.shown)


def _matters_to_all(result: HandOver) -> bool:
    return bool(
        _is_verdict(result) or result.jackpots or result.unpaid or result.retirements or result.rebuys
    )


def _spares(news: Announcement, player: PlayerId) -> bool:
    """A blitz's days close every few minutes, and most of them change nothing for someone who is away."""
    if isinstance(news, notices.DayClosed):
        return all(each.player != player for each in news.retirements)
    return isinstance(news, notices.HandVoided)
