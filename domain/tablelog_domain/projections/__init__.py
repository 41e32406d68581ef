"""What is read out of a log. `protocol.py` says what a projection is, and each has a file of its own."""
