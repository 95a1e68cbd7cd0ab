"""Playing one game: the referee, and engines as its players."""
