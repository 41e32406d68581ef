"""The runes' non-Trait benefits."""
