"""What only a GM does: preparing enemies, and correcting the game."""
