"""Duels: hands that two players play side by side, over hours and without a seat (D1 to D9)."""
