"""Savage Worlds' combat."""
