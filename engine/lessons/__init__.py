"""The experiments behind the lessons. Each uses the learners' own update rules."""
