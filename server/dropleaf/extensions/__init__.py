"""How plugins are written, found, checked and put in order."""
