"""Celestial Powers: resonances and Attunements."""
