"""`alak rate`: one rating for an engine, from matches against the levels near it."""
