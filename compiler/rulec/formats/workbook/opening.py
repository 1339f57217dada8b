"""Opens a workbook with the parser for its format, which its contents show whatever its name says."""

from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from rulec.check.definitions import File
from rulec.diagnostics import Fault
from rulec.formats.workbook.sheets import Allowance, Sheet
from rulec.syntax.decoding import MOST_BYTES, check_size

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def read_sheets(file: File, encoding: str | None, allowance: Allowance) -> list[Sheet]:
    check_size(file.path, len(file.data))
    try:
        return _parsed(file.data, encoding, allowance)
    except Fault:
        raise
    except Exception as error:  # The parsers let through whatever the damage happens to cause.
        if file.data.startswith(_COMPOUND_FILE):
            message = "this workbook is protected by a password, or is damaged"
            hint = "Open it in a spreadsheet, and save a copy without a password."
        elif file.data[:200].lstrip(b"\xef\xbb\xbf \t\r\n").lower().startswith((b"<html", b"<!doctype h", b"<table")):
            message, hint = "this file is a web page, and not a workbook", "Name it `.html`."
        else:
            message = f"this file is damaged, or is not an `{PurePosixPath(file.path).suffix.lower()}` workbook"
            hint = "Open it in a spreadsheet, and save it again. If it is really text, name it `.csv`."
        raise Fault("import", message, allowance.place, hint) from error


def _parsed(data: bytes, encoding: str | None, allowance: Allowance) -> list[Sheet]:
    """Each parser is imported only when it is needed, since that takes time."""
    if data.startswith(_COMPOUND_FILE):
        from rulec.formats.workbook import xls

        return xls.read_sheets(data, encoding, allowance)
    with ZipFile(BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
            raise allowance.refusal("unpacks to more than the limit of 32 MB")
        if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in archive.infolist()):
            raise ValueError("no spreadsheet uses the other methods, which unpack without a bound")
        if "mimetype" in archive.namelist() or "content.xml" in archive.namelist():
            from rulec.formats.workbook import ods

            return ods.read_sheets(archive, allowance)
    from rulec.formats.workbook import xlsx

    return xlsx.read_sheets(data, allowance)
