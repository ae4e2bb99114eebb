"""A checker written from docs/provable-deal.md alone. It shares no code with the product."""

import hashlib
import hmac

OWN_AND_BOARD = {"holdem": (2, 5), "draw": (10, 0), "stud": (7, 0)}
CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def number(seed, salt, label):
    return int.from_bytes(hmac.digest(seed.encode(), f"{salt}/{label}".encode(), "sha256"), "big")


def shuffle(seed, salt, label, items):
    order = list(items)
    for i in reversed(range(1, len(order))):
        j = number(seed, salt, f"{label}/{i}") % (i + 1)
        order[i], order[j] = order[j], order[i]
    return order


def from_a_deck(deck, entry):
    def at(positions):
        return " ".join(deck[int(position) - 1] for position in positions)

    if entry["numbers"]:
        own = {player: at(numbers.split()) for player, numbers in entry["numbers"].items()}
        return {"cards": own, "board": at(entry["board_numbers"].split())}
    count = len(entry["players"])
    own = {str(player): at((k, count + k)) for k, player in enumerate(entry["players"], start=1)}
    return {"cards": own, "board": at(2 * count + k for k in (2, 3, 4, 6, 8))}


def drawn(seed, salt, lot):
    label, among = lot["label"], sorted(map(int, lot["among"].split()))
    picks = [each for each in shuffle(seed, salt, label, range(1, 53)) if each in among]
    due = {
        "choice": [among[number(seed, salt, label) % len(among)]],
        "shuffle": shuffle(seed, salt, label, among),
        "order": sorted(among, key=lambda each: number(seed, salt, f"{label}/{each}")),
        "pick": picks[: len(lot["drawn"].split())],
    }
    return " ".join(map(str, due[lot["method"]]))


def accepts(record):
    """It holds sealed decks to the seed, and does not open their archive."""
    seed, salt, hands, sealed_with = record["seed"], "", 0, {}

    def cards(label, count):
        return " ".join(CARDS[number(seed, salt, f"{label}/{n}") % 52] for n in range(count))

    for entry in record["log"]:
        hands += "cards" in entry
        if "line" in entry:
            salt = sha256(f"{salt}\n{entry['line']}")
            due = {"salt": salt}
        elif "archive" in entry:
            sealed_with |= dict.fromkeys(range(entry["first"], entry["last"] + 1), salt)
            due = {}
        elif deck := entry.get("deck"):
            due = from_a_deck(shuffle(seed, sealed_with.get(deck, salt), f"deck/{deck}", CARDS), entry)
        else:
            own, board = OWN_AND_BOARD[entry["variant"].removesuffix("-hilo")]
            dealt = {player: cards(f"hand/{hands}/player/{player}", own) for player in entry["cards"]}
            due = {"hand": hands, "cards": dealt, "board": cards(f"hand/{hands}/board", board)}
        if entry | due != entry:
            return False
    salts = ["", *(entry["salt"] for entry in record["log"] if "line" in entry)]
    if any(lot["drawn"] != drawn(seed, salts[lot["lines"]], lot) for lot in record.get("lots", ())):
        return False
    return (sha256(seed), hands) == (record["commitment"], record["hands"])
