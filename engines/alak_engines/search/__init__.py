"""What the searching engines share."""
