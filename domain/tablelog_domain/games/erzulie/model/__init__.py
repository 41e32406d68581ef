"""The state of a game, and the plain values that it is made of."""
