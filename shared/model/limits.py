"""How much a server takes from one person or one request. docs/reference.md lists the limits."""

MOST_GAMES = 20
"""That are not over, and that one person plays in or runs."""
MOST_PRIVATE_TABLES = 60
"""Open at once in one game. A hundred players can play at fifty."""
MOST_DUELS = 5
"""That one player has going or has offered. The morning's duel comes all the same."""
MOST_GUESSERS = 300
MOST_FOLLOWERS = 50
"""Of one game, in their private chats. Each costs a message for every move."""
COMMANDS_A_SECOND, COMMANDS_AT_ONCE = 5, 30
"""From one person. Their messages, their presses and their taps on the live table count apart."""
LONGEST_NAME = 256
"""Of a person or a group. Telegram's own limit is half of that."""
LONGEST_TEXT = 4096
"""In any command. It is Telegram's limit for a message."""
LARGEST_REQUEST = 256 * 1024
