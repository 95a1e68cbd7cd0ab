"""The controller's end of GTP: the one way in which Alak talks to another program."""
