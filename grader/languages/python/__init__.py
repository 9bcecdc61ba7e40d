"""Python. `definitions`, `scopes`, `scan`, `tokens` and `body` also run inside workers, so under 2.7 too."""
