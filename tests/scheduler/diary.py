"""What the daily jobs did, as lines of text made from the journal and the ledger alone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from shared.model.notices import DayAnnounced, DayClosed, GmTableOpened, SignUpOpened, TableScheduled

_PAYMENTS = ("start", "bonus", "retirement")


def diary(journal, timezone="UTC"):
    """A line for each thing announced, and under it, one for each kind of payment made with it."""

    def when(at):
        return f"{datetime.fromtimestamp(round(at), ZoneInfo(timezone)):%a %d %H:%M %Z}".removesuffix(" UTC")

    def told(news):
        match news:
            case DayAnnounced():
                tables = ", ".join(map(when, news.table_times))
                return f"day {news.day}, minimum bet {news.min_bet}, table {tables}"
            case TableScheduled():
                return f"table {'moved to' if news.moved else 'added at'} {when(news.at)}"
            case SignUpOpened():
                return "sign-up"
            case GmTableOpened():
                return f"{news.variant} opens"
            case DayClosed():
                return f"day {news.day} closes with {len(news.standings)} left"
        return None

    lines = []
    for entry in journal:
        lines += [f"{when(entry.at)} {line}" for line in map(told, entry.facts) if line]
        for reason in _PAYMENTS:
            if payments := entry.paid(reason):
                lines.append(f"  {reason}: {' '.join(str(payment.chips) for payment in payments)}")
    return lines


def lines(text):
    return text.strip("\n").splitlines()
