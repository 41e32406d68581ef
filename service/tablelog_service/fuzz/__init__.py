"""Schemathesis, aimed at campaigns in mid-play. `docs/fuzzing.md` says how."""
