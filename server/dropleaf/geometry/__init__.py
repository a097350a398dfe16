"""Plane geometry for sight, in grid cells. Pure, and slow to import, so only a table with walls or fog loads it."""
