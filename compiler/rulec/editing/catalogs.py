"""Opens the checker's catalog of a pack, from which one definition can be read whatever is wrong with the rest."""

from rulec.check.catalog import Catalog
from rulec.check.definitions import PackFiles
from rulec.diagnostics import Report
from rulec.pipeline import merged_definitions


def catalog_of(files: PackFiles) -> Catalog:
    """House rules are merged in. The catalog's report starts with the faults found so far."""
    report = Report()
    definitions = merged_definitions(files, report)
    definitions.attachments = files.attachments
    return Catalog(definitions, report)
