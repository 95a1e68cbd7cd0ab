"""Engines from source: naming a file, a folder or a zip, reading it, building it and running it."""

from alak_gtp.engine.source.building import Build, BuildError, build
from alak_gtp.engine.source.class_export import entries_of
from alak_gtp.engine.source.naming import is_source, owner_id, source_name
from alak_gtp.engine.source.reading import Sources, read_sources
from alak_gtp.process.confinement import check_confinement

__all__ = [
    "Build",
    "BuildError",
    "Sources",
    "build",
    "check_confinement",
    "entries_of",
    "is_source",
    "owner_id",
    "read_sources",
    "source_name",
]
