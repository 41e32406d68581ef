"""Combat and Body Hits."""
