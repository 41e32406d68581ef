"""What the Gravedigger can correct."""
