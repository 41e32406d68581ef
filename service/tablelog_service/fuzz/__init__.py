"""Schemathesis, aimed at campaigns in mid-play. It needs the `fuzz` extra, and `docs/fuzzing.md` describes it."""
