"""The game's state and the values in it. Nothing here applies a rule."""
