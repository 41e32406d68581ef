"""The game's tables, and its ready-made characters."""
