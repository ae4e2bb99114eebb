"""A checker written from docs/provable-deal.md alone. It shares no code with the product."""

import hashlib
import hmac

OWN_AND_BOARD = {"holdem": (2, 5), "draw": (10, 0), "stud": (7, 0)}


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def accepts(record):
    seed, salt, hands = record["seed"], "", 0

    def cards(label, count):
        digests = (hmac.digest(seed.encode(), f"{salt}/{label}/{n}".encode(), "sha256") for n in range(count))
        numbers = (int.from_bytes(digest, "big") % 52 for digest in digests)
        return " ".join("23456789TJQKA"[i // 4] + "cdhs"[i % 4] for i in numbers)

    for entry in record["log"]:
        if "line" in entry:
            salt = sha256(f"{salt}\n{entry['line']}")
            due = {"salt": salt}
        else:
            hands += 1
            own, board = OWN_AND_BOARD[entry["variant"].removesuffix("-hilo")]
            dealt = {player: cards(f"hand/{hands}/player/{player}", own) for player in entry["cards"]}
            due = {"hand": hands, "cards": dealt, "board": cards(f"hand/{hands}/board", board)}
        if entry | due != entry:
            return False
    return (sha256(seed), hands) == (record["commitment"], record["hands"])
