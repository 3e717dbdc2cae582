"""A seeded random user. For a long run: python -m tests.tui.monkey EVENTS [SEED [PROCESSES]]"""
