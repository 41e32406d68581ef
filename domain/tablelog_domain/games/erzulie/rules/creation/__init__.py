"""Setting up: writing characters, dealing them, and laying out the graveyard."""
