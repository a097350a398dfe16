"""Plays a fight many times over, in processes of its own, on a copy of a table."""
