"""Experiments: races between settings, and the figures of chapter 5."""
