"""What every magic of this book stands on, at home and in a game that borrows it."""
