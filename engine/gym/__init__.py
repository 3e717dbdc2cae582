"""Gymnasium both ways: our game as an environment, and our learners on any environment."""

ENV_ID = "BlackjackTUI-v0"
