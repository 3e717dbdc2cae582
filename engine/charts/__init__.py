"""Strategies as charts, and their files."""
