"""The Go Text Protocol, version 2, from both ends."""
