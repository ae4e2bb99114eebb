"""Taking updates from Telegram, by `polling` or by `webhook`. Both fill an `inbox`.

aiogram's own polling and webhook confirm an update before its handler has finished, and its polling stalls
for good on one that it cannot parse. Here an update is confirmed only once dealt with or parked, and each
is parsed by itself.
"""
