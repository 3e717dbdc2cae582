"""The Learn tab's lessons: what each runs, and how it is drawn."""
