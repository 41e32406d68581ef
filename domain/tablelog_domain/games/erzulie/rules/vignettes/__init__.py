"""The scenes in which a character confronts a soul."""
