"""The game: cards, rules, the shoe and the one implementation of a round."""
