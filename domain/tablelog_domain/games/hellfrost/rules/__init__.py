"""The commands, events and steps, by the part of the rules that they carry out."""
