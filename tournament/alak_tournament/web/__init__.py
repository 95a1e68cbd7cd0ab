"""The Watch page of `alak serve`: the report, kept up to date while a tournament runs."""
