"""Where learners meet the solver: scoring and races."""
