"""How the bots test each of the five games: their weights, and scripts that reach what chance seldom does."""
