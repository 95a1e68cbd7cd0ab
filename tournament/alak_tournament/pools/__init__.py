"""Where games are played: in local processes, or on a Dask cluster."""
