"""What the screens of every feature are built from. Pure: no Telegram, no engine, no clock."""
