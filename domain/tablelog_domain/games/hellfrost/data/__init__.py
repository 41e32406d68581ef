"""The game's tables: runes, Edges, action cards and ready-made sheets."""
