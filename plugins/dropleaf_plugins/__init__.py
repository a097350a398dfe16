"""Subsystems: the flows and the state that every rulebook shares."""
