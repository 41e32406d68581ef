"""Hope, Despair, adversity and Doom."""
