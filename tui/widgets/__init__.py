"""Widgets. They paint what they are given, and hold no rule or estimator."""
