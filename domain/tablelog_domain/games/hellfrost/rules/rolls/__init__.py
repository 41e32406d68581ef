"""Savage Worlds' Trait rolls."""
