"""The results as text, CSV, HTML and SGF, and progress on the way to them."""
