"""A campaign as one zip file: exports, imports and backups."""
