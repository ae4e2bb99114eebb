"""What the bot is, its commands and the rules in a minute."""
