"""The Learn tab, with its lessons' pages."""
