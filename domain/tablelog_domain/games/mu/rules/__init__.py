"""Commands, events and steps, by the rulebook's chapters."""
