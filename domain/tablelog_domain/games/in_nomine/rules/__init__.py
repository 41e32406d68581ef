"""The commands, events and steps, by the rulebook's chapters."""
