"""What a live game needs beyond the rulebook: rooms, a clock and timed effects."""
