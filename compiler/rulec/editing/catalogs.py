"""Opens the checker's catalog of a pack, from which one definition can be read whatever is wrong with the rest."""

from rulec.check.catalog import Catalog
from rulec.check.definitions import PackFiles, gather
from rulec.check.house_rules.merge import merge
from rulec.diagnostics import Report


def catalog_of(files: PackFiles) -> Catalog:
    """House rules are merged in. The catalog's report starts with the faults found so far."""
    report = Report()
    own = gather(files, report)
    definitions = merge(files, own, report) if files.bases else own
    definitions.attachments = files.attachments
    return Catalog(definitions, report)
