"""The rulebook's tables, and ready-made sheets."""
