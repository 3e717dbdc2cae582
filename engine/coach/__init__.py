"""The coach: judges play against the solver, drills it, and keeps the books."""
