"""Errors, parsing, safe writing and cores: nothing here knows Blackjack."""
