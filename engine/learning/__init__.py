"""Monte Carlo learners. They know the game only by playing it, and never import the solver."""
