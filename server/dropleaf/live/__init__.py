"""Loaded tables: each has a queue of commands, commits them in order, and tells its connections."""
