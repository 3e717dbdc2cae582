"""Learning to count: card values, tags, indices and bets, each stage in a file of its own."""
