"""The game's state and the plain values in it."""
