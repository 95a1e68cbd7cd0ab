"""`alak check`: a conformance suite for any GTP program. `suite` lists the checks."""
