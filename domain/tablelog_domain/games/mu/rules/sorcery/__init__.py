"""Demons, and the rites that are worked on them."""
