"""The GM's characters and corrections."""
