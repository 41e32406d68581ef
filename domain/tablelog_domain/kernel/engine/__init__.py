"""What runs a game, and no game imports: entries and their hashes, deciding, folding, rewinding and filtering."""
