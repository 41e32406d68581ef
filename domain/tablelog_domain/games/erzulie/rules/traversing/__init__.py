"""A round of moves across the graveyard."""
