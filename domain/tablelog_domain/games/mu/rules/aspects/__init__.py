"""Aspects: placing, invoking and compelling them."""
