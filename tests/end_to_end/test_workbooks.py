"""A workbook gives what the clean CSV of its table gives, or is refused with the cause."""
import csv
import datetime
import io
import os
import random
import subprocess
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from program import ProgramTest
from workbooks import SHEET, Cell, Stored, parts, sheet, styled, write_table, write_zip

HEADER: list[Cell] = ["site", "dose", "share", "y"]
ROWS: list[list[Cell]] = [[("Ulm", "Köln", "Bonn, Süd")[row // 10], row * 7 % 11 / 3, row % 7 / 20, row * 5 % 13 + 0.5]
                          for row in range(30)]
STUDY = "--target y --model ridge:lambda=1 --split kfold:k=3"


def write_csv(name: str, rows: Sequence[Sequence[Any]]) -> None:
    with open(name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


class WorkbookTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        write_csv("clean.csv", [HEADER, *ROWS])
        write_table("clean.xlsx", [HEADER, *ROWS])

    def assert_clean(self, line: str, clean: str = "clean.csv") -> None:
        found, expected = (self.result(f"compare {files} {STUDY}") for files in (line, clean))
        self.assertEqual(found["models"], expected["models"])


class Cells(WorkbookTest):
    def assert_read(self, cases: Sequence[tuple[Cell, str]], **workbook: Any) -> None:
        """`predict` copies a kept column as it was read."""
        self.foldwise("fit clean.csv --target y --features dose --model ridge:lambda=1 --save model.fw")
        rows: list[list[Cell]] = [["dose", "cell"], *([1, cell] for cell, _ in cases)]
        write_zip("cells.xlsx", parts({"Data": sheet(rows)}, **workbook))
        output = self.foldwise("predict model.fw cells.xlsx --keep cell").stdout
        self.assertEqual([row["cell"] for row in csv.DictReader(io.StringIO(output))], [text for _, text in cases])

    def assert_formats(self, cases: Sequence[tuple[int | str, float, str]], settings: str = "") -> None:
        self.assert_read([(styled(value, style), text) for style, (_, value, text) in enumerate(cases, 1)],
                         formats=[code for code, _, _ in cases], settings=settings)

    def test_dates_and_times_are_known_by_their_formats(self) -> None:
        # ECMA-376 gives 3687 for 3 February 1910, and 2958465 for the last day of 9999.
        self.assert_formats([
            (14, 3687, "1910-02-03"), (15, 2958465, "9999-12-31"), (17, 1, "1900-01-01"), (14, 59, "1900-02-28"),
            (14, 61, "1900-03-01"), (31, 45292, "2024-01-01"), (14, 45292.75, "2024-01-01 18:00"),
            (22, 45292.5, "2024-01-01 12:00"), (20, 0.25, "06:00"), (21, 0.4236111111111111, "10:10:00"),
            (46, 1.5, "36:00:00"), ("DD.MM.YYYY", 45351, "2024-02-29"), ("mmm", 45292, "2024-01-01"),
            ("[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy;@", 45292, "2024-01-01"), ("mm:ss", 1 / 1440, "00:01:00"),
            ("yyyy-mm-dd hh:mm:ss.000", 45292 + 1.25 / 86400, "2024-01-01 00:00:01.250"),
            ("m/d/yy h:mm:ss AM/PM", 45292.9999999999, "2024-01-02 00:00:00"), ("[mm]:ss", 2, "48:00:00")])

    def test_the_1904_system_counts_from_its_own_day(self) -> None:
        self.assert_formats([(14, 0, "1904-01-01"), (14, 2225, "1910-02-03"), (20, 0.5, "12:00")],
                            '<workbookPr date1904="1"/>')

    def test_other_formats_leave_the_number_alone(self) -> None:
        self.assert_formats([
            (9, 0.07, "0.07"), (2, 0.123456, "0.123456"), (3, 1234567, "1234567"), (11, 1e-9, "1e-09"),
            ('0.0" days"', 2.5, "2.5"), ("[Red]General", 3, "3"), ("General\\ \\m", 4, "4"), ("@", 5, "5"),
            ("#,##0.00\\ [$USD];[Red]-0", 6, "6"), ("00000", 1067, "01067"), (14, 1e9, "1000000000")])

    def test_numbers_keep_their_bits(self) -> None:
        generator = random.Random(1)
        numbers = [0.1, 0.1 + 0.2, 5e-324, *(generator.gauss(0, 1) * 10.0**power for power in range(-20, 12))]
        self.assert_read([(number, repr(number)) for number in numbers])

    def test_every_type_of_cell_gives_its_value(self) -> None:
        rich = "<r><rPr><b/></rPr><t>Bad </t></r><r><t>Ems</t></r><rPh><t>guide</t></rPh>"
        self.assert_read([
            (Stored("<v>0</v>", "s"), "a & b"), (Stored("<v>1</v>", "s"), "Bad Ems"),
            (Stored(f"<is>{rich}</is>", "inlineStr"), "Bad Ems"), ('say "no", twice', 'say "no", twice'),
            ("one_x000D_\ntwo _x005F_x0041_", "one\ntwo _x0041_"), (Stored("<v>1</v>", "b"), "TRUE"),
            (Stored("<f>1&gt;2</f><v>0</v>", "b"), "FALSE"), (Stored("<f>1+1</f><v>2</v>"), "2"),
            (Stored('<f t="shared" si="0"/><v>3</v>'), "3"), (Stored('<f>"a"</f><v>a</v>', "str"), "a"),
            (Stored('<f>""</f><v></v>', "str"), ""), (Stored("<v>2024-01-31T00:00:00</v>", "d"), "2024-01-31")],
            strings=["<t>a &amp; b</t>", rich])

    def test_errors_are_missing_and_text_may_be_a_number(self) -> None:
        errors = [Stored(f"<v>{error}</v>", "e") for error in ("#N/A", "#DIV/0!", "#SPILL!")]
        cells: list[Cell] = ["x", 1.5, " 7.25", *errors]
        write_table("a.xlsx", [[cell, "k"] for cell in cells])
        column = self.result("inspect a.xlsx")["columns"][0]
        self.assertEqual((column["type"], column["missing"], column["summary"]), ("numeric", 3, "1.5 to 7.25"))

    def test_decimal_commas_in_text_do_not_change_stored_numbers(self) -> None:
        write_table("a.xlsx", [["stored", "typed"], [1.234, "1,5"], [2.125, "2,5"]])
        for option in ("", "--decimal ,"):
            columns = self.result(f"inspect a.xlsx {option}")["columns"]
            self.assertEqual([column["summary"] for column in columns], ["1.234 to 2.125", "1.5 to 2.5"])

    def test_a_formula_needs_a_stored_value(self) -> None:
        for content in ("<f>A2*2</f>", "<f>A2*2</f><v/>"):
            write_table("a.xlsx", [["x", "y"], [1, Stored(content)]])
            self.refused("inspect a.xlsx", 'a.xlsx, sheet "Data"', "formula in B2", "no stored value", "save it")

    def test_formulas_that_were_never_calculated_are_pointed_out(self) -> None:
        rows: list[list[Cell]] = [["x", "y"], [1, Stored("<f>A2*2</f><v>0</v>")]]
        write_zip("a.xlsx", parts({"Data": sheet(rows)}, settings='<calcPr fullCalcOnLoad="1"/>'))
        self.assertIn("never have been calculated", self.result("inspect a.xlsx")["warnings"][0])


class Layouts(WorkbookTest):
    def test_a_report_gives_the_clean_result(self) -> None:
        body: list[list[Cell]] = [row if at % 10 == 0 else [None, *row[1:]] for at, row in enumerate(ROWS)]
        totals: list[Cell] = ["Total", None, None, Stored("<f>SUM(F5:F35)</f><v>190</v>")]
        table: list[list[Cell]] = [HEADER, *body[:10], [], *body[10:], totals]
        rows: list[list[Cell]] = [["Doses\nby site"], ["Exported", 2024], [], *([None, None, *row] for row in table)]
        write_zip("a.xlsx", parts({"Data": sheet(rows, ["A1:F1", "C5:C14", "C16:C25", "C26:C35"])}))
        self.assert_clean("a.xlsx")
        seen = self.result("inspect a.xlsx")
        self.assertEqual([column["name"] for column in seen["columns"]], HEADER)
        self.assertIn("Skipped A1, A2 and B2", seen["notes"][0])
        self.assertIn("row 36", seen["warnings"][0])

    def test_a_title_is_found_above_spacing_columns_and_above_text(self) -> None:
        spaced: list[list[Cell]] = [[cell for value in row for cell in (value, None)] for row in (HEADER, *ROWS)]
        write_table("a.xlsx", [["Title"], [], *spaced])
        self.assertEqual([column["name"] for column in self.result("inspect a.xlsx")["columns"]], HEADER)
        write_table("a.xlsx", [["Title"], ["x", "y"], ["a", "b"], ["c", "d"]])
        self.assertEqual(self.result("inspect a.xlsx")["head"], [["a", "b"], ["c", "d"]])

    def test_a_header_may_be_merged_over_two_rows(self) -> None:
        write_zip("a.xlsx", parts({"Data": sheet([HEADER, [], *ROWS], [f"{column}1:{column}2" for column in "ABCD"])}))
        self.assert_clean("a.xlsx")
        rows: list[list[Cell]] = [["site", "Treatment", None, "y"], [None, "dose", "share"], *ROWS]
        write_zip("a.xlsx", parts({"Data": sheet(rows, ["A1:A2", "B1:C1", "D1:D2"])}))
        self.assert_clean("a.xlsx")

    def test_dates_order_the_rows_as_in_the_csv(self) -> None:
        days = [row * 37 % 100 for row in range(len(ROWS))]
        first = datetime.date(2024, 1, 1)
        write_csv("a.csv", [[*HEADER, "day"], *([*row, first + datetime.timedelta(n)] for row, n in zip(ROWS, days))])
        rows: list[list[Cell]] = [[*HEADER, "day"], *([*row, styled(45292 + n, 1)] for row, n in zip(ROWS, days))]
        write_zip("a.xlsx", parts({"Data": sheet(rows)}, formats=[14]))
        found, expected = (self.result(f"compare {name} --target y --time day --model knn:k=3")["models"]
                           for name in ("a.xlsx", "a.csv"))
        self.assertEqual(found, expected)

    def test_cells_need_no_addresses_and_elements_may_have_a_prefix(self) -> None:
        row = "<x:row><x:c><x:v>1</x:v></x:c><x:c/><x:c><x:v>3</x:v></x:c></x:row>"
        xml = f'<x:worksheet xmlns:x="main"><x:sheetData>{row * 2}</x:sheetData></x:worksheet>'
        write_zip("a.xlsx", parts({"Data": xml}))
        self.assertEqual(self.result("inspect a.xlsx")["head"], [["1", "", "3"]] * 2)

    def test_text_that_starts_like_a_comment_is_data(self) -> None:
        write_table("a.xlsx", [["label", "x"], ["# one, two", 1], ["```", 2], ["c", 3]])
        self.assertEqual(self.result("inspect a.xlsx")["rows"], 3)

    def test_messages_name_the_sheet_and_its_own_row(self) -> None:
        write_table("a.xlsx", [[], ["Title"], HEADER, ["a\nb\nc", 1, 1, 1], [], *ROWS, ["Ulm", "4O", 1, 1]])
        self.refused(f"compare a.xlsx {STUDY}", 'a.xlsx, sheet "Data", row 36, column "dose": "4O"')


class Commands(WorkbookTest):
    def test_the_sheet_is_the_only_one_with_content_or_is_named(self) -> None:
        sheets = {"Blank": sheet([[Stored("")]]), "Data": sheet([HEADER, *ROWS])}
        write_zip("a.xlsx", parts(sheets))
        self.assert_clean("a.xlsx")
        write_zip("a.xlsx", parts({"Read me": sheet([["Notes"]]), **sheets}))
        self.refused("inspect a.xlsx", '"Read me" and "Data"', "--sheet NAME")
        self.assert_clean("a.xlsx --sheet data")
        self.refused("inspect a.xlsx --sheet Date", "a.xlsx", "Did you mean Data?")
        self.refused("inspect a.xlsx --sheet Blank", 'sheet "Blank" is empty')
        write_zip("a.xlsx", parts({"One": sheet([]), "Two": sheet([])}))
        self.refused("inspect a.xlsx", "none of its sheets")

    def test_a_sheet_needs_a_workbook_among_the_files(self) -> None:
        self.refused("inspect clean.csv --sheet Data", "--sheet Data", "clean.csv is not an xlsx workbook")
        line = "compare {} --test {} --target y --model ridge:lambda=1"
        self.refused(line.format("clean.csv", "clean.csv") + " --sheet Data", "not an xlsx workbook")
        expected = self.result(line.format("clean.csv", "clean.csv"))["models"]
        for files in (("clean.csv", "clean.xlsx"), ("clean.xlsx", "clean.csv"), ("clean.xlsx", "clean.xlsx")):
            self.assertEqual(self.result(line.format(*files) + " --sheet Data")["models"], expected)

    def test_a_model_from_either_file_predicts_either(self) -> None:
        write_table("gaps.xlsx", [["Title"], HEADER, *ROWS[:5], [], *ROWS[5:]])
        outputs = set()
        for training in ("clean.csv", "clean.xlsx"):
            self.foldwise(f"fit {training} --target y --model ridge:lambda=1 --save model.fw")
            outputs |= {self.foldwise(f"predict model.fw {name}").stdout for name in ("clean.csv", "gaps.xlsx")}
        self.assertEqual([len(output.splitlines()) for output in outputs], [31])
        self.assertIn("Skipped 1 empty row", self.foldwise("predict model.fw gaps.xlsx").stderr)

    def test_a_workbook_may_come_through_a_pipe(self) -> None:
        with subprocess.Popen(["cat", "clean.xlsx"], stdout=subprocess.PIPE) as feeder:
            seen = self.result("inspect -", stdin=feeder.stdout)
        self.assertEqual((seen["dialect"]["format"], seen["rows"]), ("xlsx", 30))

    def test_the_module_is_installed_and_loaded_only_for_a_workbook(self) -> None:
        prefix = self.install()
        for name, loaded in (("clean.csv", False), ("clean.xlsx", True)):
            trace = self.foldwise(f"inspect {name}", env={**os.environ, "LD_DEBUG": "files"}).stderr
            self.assertEqual("liborcus" in trace, loaded)
        next(prefix.rglob("workbook.so")).unlink()
        self.refused("inspect clean.xlsx", "workbook.so", "Install")


class Refusals(WorkbookTest):
    def test_other_containers_are_named(self) -> None:
        older = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(1016)
        for stream, cause in (("EncryptedPackage", "password"), ("Workbook", "(xls)")):
            Path("a.xlsx").write_bytes(older + stream.encode("utf-16-le"))
            self.refused("inspect a.xlsx", "a.xlsx", cause)
        write_zip("a.ods", {"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}, zipfile.ZIP_STORED)
        self.refused("inspect a.ods", "OpenDocument", "CSV")
        write_zip("a.zip", {"clean.csv": Path("clean.csv").read_text()})
        self.refused("inspect a.zip", "Zip", "CSV")

    def test_a_cut_or_a_changed_byte_is_found(self) -> None:
        whole = write_zip("a.xlsx", parts({"Data": sheet([HEADER, *ROWS])}), zipfile.ZIP_STORED).read_bytes()
        Path("a.xlsx").write_bytes(whole[:-100])
        self.refused("inspect a.xlsx", "a.xlsx", "damaged", "cut short")
        Path("a.xlsx").write_bytes(whole.replace(b"<v>5.5</v>", b"<v>6.5</v>"))
        self.refused("inspect a.xlsx", "damaged", SHEET, "checksum")

    def test_damaged_xml_is_refused_with_the_cause(self) -> None:
        xml = sheet([HEADER, *ROWS])
        for damaged, cause in (
                (xml[:xml.index('<row r="20"')], "cut short"), (xml[:xml.index("<mergeCells")] + "<![CDATA[", "XML"),
                (xml.replace("</row>", "</c>"), "closing tag"), (xml.replace("Ulm", "&#x110000;"), "no character"),
                (xml.replace("Ulm", "\udcff"), "UTF-8"), (xml.replace('"B3"', '"XFE3"'), "XFD1048576"),
                (xml.replace('"B3"', '"A3"'), "A3 is repeated"), (xml.replace('t="n"', 't="s"'), "string"),
                (xml.replace('s="0"', 's="9"'), "style"), ("<a>" * 100_000, "nested"),
                ('<a b="&amp;', "XML"), ("<a b='&amp;", "XML")):
            write_zip("a.xlsx", parts({"Data": damaged}))
            self.refused("inspect a.xlsx", 'sheet "Data"', "damaged", cause)

    def test_expansion_is_limited(self) -> None:
        write_zip("a.xlsx", parts({"Data": sheet([HEADER, *ROWS], more_rows=" " * 140_000_000)}))
        self.refused("inspect a.xlsx", "expands", "100 times")
        write_zip("a.xlsx", parts({"Data": sheet([[Stored("<v>0</v>", "s")]] * 5000)},
                                  strings=[f"<t>{'a' * 32_000}</t>"]))
        self.refused("inspect a.xlsx", "expands", "limit")
        far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
        write_zip("a.xlsx", parts({"Data": sheet([HEADER, *ROWS], more_rows=far)}))
        self.refused("inspect a.xlsx", "XFD1048576", "limit", "Delete")

    def test_formatting_and_merges_far_from_the_table_cost_nothing(self) -> None:
        far = '<row r="1048576"><c r="XFD1048576" s="0"/></row>'
        write_zip("a.xlsx", parts({"Data": sheet([HEADER, *ROWS], ["A31:A1048576", "F1:XFD1048576"], far)}))
        self.assert_clean("a.xlsx")
