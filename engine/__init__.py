"""Blackjack, Monte Carlo learners and an exact solver, with no user interface."""
