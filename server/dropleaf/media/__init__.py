"""Uploaded maps, pictures and sounds: reading them, keeping them, and cutting maps into tiles.

Pillow and numpy are imported only where they are used, so that a table with no pictures never loads them.
"""
