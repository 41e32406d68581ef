"""Measures Tablelog beside its baselines. docs/benchmarks.md gives the method."""
