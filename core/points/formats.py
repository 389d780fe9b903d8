"""File formats, as the first bytes of a file tell them."""

import io
import re
import zipfile

from core.errors import InputError

MAX_UNPACKED_BYTES = 100 * 2**20

_READ = {
    rb"\xd0\xcf\x11\xe0": "workbook",
    rb"\x93NUMPY": "NumPy file",
    rb"MATLAB 5\.0 MAT": "MATLAB file",
    rb'(\xef\xbb\xbf)?\s*+((```|#|//).*+\s*+)*+(\{\s*["}]|\[\s*[\[\]{])': "JSON file",
}
_NOT_READ = {
    rb"MATLAB 7\.3": "a MATLAB 7.3 file, and only those saved with -v7 are read",
    rb"\x89HDF": "an HDF5 file",
    rb"CDF[\x01\x02\x05]": "a NetCDF file",
    rb"PAR1\x15": "a Parquet file",
    rb"ARROW1|FEA1": "an Arrow or Feather file",
    rb"SQLite format 3": "an SQLite database",
    rb"\x80[\x02-\x05]": "a Python pickle, which could run code if it were opened",
    rb"RD[AX][23]\n|X\n\0\0": "an R data file",
    rb"\$FL[23]@": "an SPSS file",
    rb"<stata_dta>": "a Stata file",
    rb"\0{12}\xc2\xea\x81|HEADER RECORD\*": "a SAS file",
    rb"\x1f\x8b": "a gzip archive, or an R data file",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd": "a compressed archive",
    rb"(?s)\s*\w+ *(=|<-) *[\w.]*[\[(][-\d\[].*[\])];?\s*\Z": "a program's code",
    rb"%PDF-": "a PDF document",
    rb"\{\\rtf": "an RTF document",
    rb"\x89PNG": "a PNG image",
    rb"\xff\xd8\xff": "a JPEG image",
    rb"GIF8[79]a": "a GIF image",
    rb"(?i)(\xef\xbb\xbf)?\s*<([?!]|html|svg|table)": "HTML or XML markup",
}
_ARCHIVES_NOT_READ = {
    r"word/.*": "a Word document",
    r"ppt/.*": "a PowerPoint presentation",
    r"Index/.*\.iwa": "a Numbers or Pages document",
    r".*/data\.pkl": "a PyTorch file",
}


def structured_format(data: bytes) -> str | None:
    """The name of the format of `data` if a library reads it, or None if it may be a text table.

    Raises `InputError` for a known format that is not read.
    """
    if data.startswith(b"PK\x03\x04"):
        return _archive_format(data)
    for signature, name in _NOT_READ.items():
        if re.match(signature, data):
            raise _not_read(name)
    return next((name for signature, name in _READ.items() if re.match(signature, data)), None)


def _archive_format(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {member.filename: member.file_size for member in archive.infolist()}
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise InputError("It starts like a ZIP archive, but is damaged or cut short.") from None
    if size > MAX_UNPACKED_BYTES:
        raise InputError("It unpacks to more than 100 MB, which is the limit.")
    for pattern, name in _ARCHIVES_NOT_READ.items():
        if any(re.fullmatch(pattern, member) for member in members):
            raise _not_read(name)
    if all(member.endswith(".npy") for member in members):
        return "NumPy file"
    if any(member == "content.xml" or member.startswith("xl/") for member in members):
        return "workbook"
    raise _not_read("a ZIP archive")


def _not_read(name: str) -> InputError:
    return InputError(f"It is {name}. Save the table as CSV.")
