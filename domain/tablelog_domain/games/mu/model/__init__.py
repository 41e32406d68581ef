"""The state and its plain values. Nothing here reads a table or a rule."""
