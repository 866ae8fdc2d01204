"""Writes xlsx workbooks from their XML, so that a test says exactly what is stored."""
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
SHEET = "xl/worksheets/sheet1.xml"


@dataclass
class Stored:
    """A cell's children, type and style as they stand in the XML."""
    content: str
    type: str = "n"
    style: int = 0


Cell = Stored | str | float | None


def styled(value: float, style: int) -> Stored:
    return Stored(f"<v>{value!r}</v>", style=style)


def cell_xml(address: str, cell: Cell) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        cell = Stored(f"<is><t>{escape(cell)}</t></is>", "inlineStr")
    elif not isinstance(cell, Stored):
        cell = Stored(f"<v>{cell:.17g}</v>")
    return f'<c r="{address}" t="{cell.type}" s="{cell.style}">{cell.content}</c>'


def sheet(rows: Sequence[Sequence[Cell]], merged: Sequence[str] = (), more_rows: str = "") -> str:
    data = "".join(
        f'<row r="{number}">' + "".join(cell_xml(f"{chr(65 + at)}{number}", cell) for at, cell in enumerate(row))
        + "</row>" for number, row in enumerate(rows, 1))
    merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
    return (f'<worksheet xmlns="{MAIN}"><sheetData>{data}{more_rows}</sheetData>'
            f"<mergeCells>{merges}</mergeCells></worksheet>")


def relationships(targets: Sequence[tuple[str, str]]) -> str:
    return f'<Relationships xmlns="{PACKAGE}">' + "".join(
        f'<Relationship Id="rId{number}" Type="{OFFICE}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets, 1)) + "</Relationships>"


def parts(sheets: Mapping[str, str], formats: Sequence[int | str] = (), strings: Sequence[str] = (),
          settings: str = "") -> dict[str, str]:
    """Style n has the nth of `formats`, which is a built-in number or a code. `strings` are the XML of shared ones."""
    tabs = "".join(f'<sheet name={quoteattr(name)} sheetId="{number}" r:id="rId{number}"/>'
                   for number, name in enumerate(sheets, 1))
    codes = "".join(f'<numFmt numFmtId="{164 + at}" formatCode={quoteattr(code)}/>'
                    for at, code in enumerate(formats) if isinstance(code, str))
    styles = "".join(f'<xf numFmtId="{164 + at if isinstance(code, str) else code}"/>'
                     for at, code in enumerate(formats))
    files = {f"xl/worksheets/sheet{number}.xml": xml for number, xml in enumerate(sheets.values(), 1)}
    return {
        "_rels/.rels": relationships([("officeDocument", "xl/workbook.xml")]),
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{OFFICE}">{settings}<sheets>{tabs}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relationships(
            [("worksheet", f"/{name}") for name in files] + [("styles", "styles.xml"), ("sharedStrings", "text.xml")]),
        "xl/styles.xml": f'<styleSheet xmlns="{MAIN}"><numFmts>{codes}</numFmts><cellStyleXfs><xf numFmtId="14"/>'
                         f'</cellStyleXfs><cellXfs><xf numFmtId="0"/>{styles}</cellXfs></styleSheet>',
        "xl/text.xml": f'<sst xmlns="{MAIN}">' + "".join(f"<si>{string}</si>" for string in strings) + "</sst>",
        **files}


def write_zip(name: str, files: Mapping[str, str], compression: int = zipfile.ZIP_DEFLATED) -> Path:
    with zipfile.ZipFile(name, "w", compression) as archive:
        for part, text in files.items():
            archive.writestr(part, text.encode(errors="surrogateescape"))
    return Path(name)


def write_table(name: str, rows: Sequence[Sequence[Cell]]) -> Path:
    return write_zip(name, parts({"Data": sheet(rows)}))
