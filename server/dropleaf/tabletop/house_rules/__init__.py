"""Rules that a GM makes in the browser. They are data, and are never run as Python."""
