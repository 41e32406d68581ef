"""The rulebook's basic rules: drawing rune stones, and spending them in each of the three styles."""
