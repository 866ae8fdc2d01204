"""What people put around a table leaves the table's own rows and columns, in a workbook and in its CSV alike."""
import csv
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from program import ProgramTest
from workbooks import Cell, parts, sheet, write_table, write_zip

Rows = list[list[Cell]]
HEADER: list[Cell] = ["site", "area", "rooms", "price"]
SITES = ("Ulm", "Bonn", "Kiel")
NUMBERS = [[50 + row * 7 % 31, 1 + row % 4, 1000 + row * 37 % 101] for row in range(30)]
ROWS: Rows = [[SITES[row // 10], *numbers] for row, numbers in enumerate(NUMBERS)]
TITLES: Rows = [["House sales"], ["Prepared by:", "Zoë"], []]
FIT = "--target price --model ridge:lambda=1"


def total(label: str, first: int = 0, end: int = 30, divisor: int = 1) -> list[Cell]:
    area, _, price = (round(sum(column) / divisor, 1) for column in zip(*NUMBERS[first:end]))
    return [label, area, None, price]


def with_subtotals() -> Rows:
    return [row for at, site in enumerate(SITES)
            for row in (*ROWS[10 * at:10 * at + 10], total(f"{site} Total", 10 * at, 10 * at + 10))]


def both_forms(rows: Sequence[Sequence[Cell]]) -> Iterator[str]:
    """A spreadsheet pads every row of a CSV file to the same width."""
    write_table("a.xlsx", rows)
    width = max(map(len, rows))
    with open("a.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([*row, *[None] * (width - len(row))] for row in rows)
    yield from ("a.xlsx", "a.csv")


class LayoutTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        write_table("clean.xlsx", [HEADER, *ROWS])

    def assert_clean(self, rows: Rows, *words: str) -> None:
        study = f"{FIT} --split kfold:k=3"
        expected = self.result(f"compare clean.xlsx {study}")["models"]
        for name in both_forms(rows):
            self.assertEqual(self.result(f"compare {name} {study}")["models"], expected)
            self.refused(f"compare {name} {study} --dry-run", *words, status=0)

    def assert_rows(self, rows: Rows, count: int) -> None:
        for name in both_forms(rows):
            self.assertEqual(self.result(f"inspect {name}")["rows"], count)


class BelowAndBetween(LayoutTest):
    def test_totals_and_footnotes_are_left_out(self) -> None:
        mean = total("Average", divisor=30)
        self.assert_clean([*TITLES, HEADER, *ROWS, total("Total"), [], ["Source: county"]], '35 ("Total")', "37 on")
        self.assert_clean([HEADER, *ROWS, total("Total"), mean, ["Count", 30]], '33 ("Average")', '34 ("Count")')
        self.assert_clean([HEADER, *ROWS, mean], '32 ("Average")')
        self.assert_clean([HEADER, *ROWS, [], ["All prices are in euros"]], "below the table")

    def test_subtotals_are_left_out(self) -> None:
        self.assert_clean([HEADER, *with_subtotals(), total("Grand Total")], "subtotals", '12 ("Ulm Total")')
        self.assert_clean([HEADER, *with_subtotals()], '34 ("Kiel Total")')

    def test_a_subtotal_that_does_not_add_up_is_kept_and_named(self) -> None:
        rows = with_subtotals()
        rows[10] = ["Ulm Total", 5, None, 7]
        for name in both_forms([HEADER, *rows]):
            self.refused(f"inspect {name}", "does not add up", '12 ("Ulm Total")', status=0)

    def test_data_that_only_resembles_them_stays(self) -> None:
        for last in (["Average", 51, 4, 1090], ["Max", 80, 4, 1100], ["Total Recall", 60, 2, 1010], ["Ulm"]):
            self.assert_rows([HEADER, *ROWS, [*last]], 31)
        self.assert_rows([HEADER, ["Total", 55, 1, 1001], *ROWS, ["Total", 60, 2, 1010]], 32)
        self.assert_rows([HEADER, ["Average", 55, 1, 1001], *ROWS, total("Average", divisor=30)], 32)
        self.assert_rows([["film", "year"], *([f"film {row}", 2004] for row in range(9)), ["Mean Girls", 2004]], 10)

    def test_a_sorted_table_may_end_in_a_level_that_sounds_like_a_total(self) -> None:
        for last in ("Total", "Total Energies"):
            self.assert_rows([HEADER, *ROWS, ["Total", 55, 1, 1001], [last, 60, 2, 1010]], 32)
        self.assert_rows([HEADER, *ROWS, total("Average", divisor=30), ["Average", 60, 2, 1010]], 32)

    def test_sums_are_found_with_thousands_separators(self) -> None:
        Path("a.csv").write_text("k;v\na;1.200\na;900,5\na Total;2.100,5\nb;700\nb;800\nb Total;1.500\n")
        self.assertEqual(self.result("inspect a.csv")["rows"], 4)

    def test_a_category_that_sounds_like_a_subtotal_stays_even_if_its_numbers_add_up(self) -> None:
        grades = ("Below average", "Average", "Above average")
        self.assert_rows([["site", "year", "grade"],
                          *([SITES[row % 2], 2020 + row * row % 3, grades[row % 3]] for row in range(90))], 90)
        self.assert_rows([["plan", "count"], *[["Annuity", 1], ["Annuity", 2], ["Lump sum", 3]] * 20], 60)

    def test_every_row_to_predict_gets_a_prediction_and_totals_get_a_warning(self) -> None:
        self.foldwise(f"fit clean.xlsx {FIT} --save m.fwm")
        expected = self.foldwise("predict m.fwm clean.xlsx").stdout.splitlines()
        for name in both_forms([*TITLES, HEADER, *ROWS, total("Total"), ["Source: agents"]]):
            done = self.foldwise(f"predict m.fwm {name}")
            self.assertEqual(done.stdout.splitlines()[:-2], expected)
            self.assertRegex(done.stderr, r'(?s)totals in .* 35 \("Total"\).*footnotes in .* 36 on')
        for rows in (with_subtotals(), [*ROWS, ["Total", 60, None, 1010]], [*ROWS, ["Note: sold"], ["Ulm"]]):
            for name in both_forms([HEADER, *rows]):
                self.assertEqual(len(self.foldwise(f"predict m.fwm {name}").stdout.splitlines()), 1 + len(rows))

    def test_a_label_among_numbers_is_not_offered_as_missing(self) -> None:
        for name in both_forms([HEADER, *ROWS[:9], [None, "Total", 3, 4], *ROWS[9:]]):
            message = self.foldwise(f"fit {name} {FIT}", 2).stderr
            self.assertIn("remove it", message)
            self.assertNotIn("--na", message)


class AboveAndBeside(LayoutTest):
    def test_years_beyond_an_empty_column_still_name_their_sparse_columns(self) -> None:
        rows: Rows = [[*row, None, *([at, 2 * at] if at % 5 == 0 else [])] for at, row in enumerate(ROWS)]
        for name in both_forms([[*HEADER, None, 2023, 2024], *rows]):
            self.assertEqual([column["name"] for column in self.result(f"inspect {name}")["columns"]][-2:],
                             ["2023", "2024"])

    def test_a_header_that_names_only_its_first_column_is_not_a_title(self) -> None:
        Path("a.csv").write_text("y,,\n" + "".join(f"{area},{rooms},{price}\n" for area, rooms, price in NUMBERS))
        self.assertEqual(self.result("inspect a.csv --header yes")["rows"], 30)

    def test_calculations_beside_the_table_are_neither_header_nor_features(self) -> None:
        for first in (0, 1):
            rows = [HEADER, *ROWS]
            rows[first] = [*rows[first], None, "Average price", 1050.5]
            rows[first + 1] = [*rows[first + 1], None, "Highest", 1100]
            self.assert_clean([*TITLES, *rows], "no name, mostly empty")

    def test_a_named_column_stays_however_empty(self) -> None:
        for name in both_forms([[*HEADER, 2024], [*ROWS[0], 5], *ROWS[1:]]):
            self.assertEqual(self.result(f"inspect {name}")["columns"][-1]["name"], "2024")

    def test_a_title_is_not_the_header_that_was_promised(self) -> None:
        for name in both_forms([*TITLES, ["site", 2022, 2023, 2024], *ROWS]):
            seen = self.result(f"inspect {name} --header yes")
            self.assertEqual([column["name"] for column in seen["columns"]], ["site", "2022", "2023", "2024"])

    def test_the_note_says_how_to_find_a_row(self) -> None:
        for name, place in zip(both_forms([*TITLES, HEADER, *ROWS]), ("row 5 of the sheet", "line 5 of the file")):
            self.refused(f"inspect {name}", f"Row 1 of a result is {place}, so add 4", status=0)
        for name in both_forms([*TITLES, HEADER, *with_subtotals()]):
            self.refused(f"inspect {name}", "results do not count", status=0)

    def test_hidden_rows_columns_and_sheets_are_pointed_out(self) -> None:
        xml = sheet([HEADER, *ROWS]).replace('<row r="3"', '<row hidden="1" r="3"')
        xml = xml.replace("<sheetData>", '<cols><col min="3" max="16384" hidden="1"/></cols><sheetData>')
        files = parts({"Data": xml, "Lists": sheet([["Y"]])})
        files["xl/workbook.xml"] = files["xl/workbook.xml"].replace('name="Lists"', 'name="Lists" state="hidden"')
        write_zip("a.xlsx", files)
        self.refused("inspect a.xlsx", '"Data" and "Lists" (hidden)')
        self.refused("inspect a.xlsx --sheet Data", "1 hidden or filtered row and 2 hidden columns", status=0)


class Advice(LayoutTest):
    def test_a_line_break_in_a_name_is_a_blank(self) -> None:
        for name in both_forms([["site", "area\n(sq ft)", "rooms", "price"], *ROWS]):
            self.assertEqual(self.result(f"inspect {name}")["columns"][1]["name"], "area (sq ft)")
            self.foldwise(f"fit {name} {FIT} --drop 'area\n(sq ft)'")

    def test_advice_can_be_pasted(self) -> None:
        rows: Rows = [[*row, f"2024-01-{at + 1:02}"] for at, row in enumerate(ROWS)]
        write_table("a.xlsx", [[*HEADER, "Owner's day ($)"], *rows])
        line = f"compare a.xlsx {FIT} --dry-run"
        advice = "--time " + self.foldwise(line).stderr.split("pass --time ")[1].split(", so")[0]
        self.assertEqual(shlex.split(advice), ["--time", "Owner's day ($)"])
        self.assertNotIn("pass --time", self.foldwise(f"{line} {advice}").stderr)

    def test_likely_ids_are_named_but_kept(self) -> None:
        rows: Rows = [[*row, at * 7 % 31, at * 11 % 31] for at, row in enumerate(ROWS)]
        write_table("a.xlsx", [[*HEADER, "Invoice No", "Number of visits"], *rows])
        self.refused(f"fit a.xlsx {FIT}", "pass --drop 'Invoice No'.", status=0)

    def test_labels_of_a_pivot_table_are_to_be_filled_down(self) -> None:
        rows: Rows = [[None if at % 4 else f"site{at}", *row[1:]] for at, row in enumerate(ROWS * 3)]
        for name in both_forms([HEADER, *rows]):
            self.refused(f"fit {name} {FIT}", 'Column "site" is mostly empty', "fill it down", status=0)

    def test_a_test_workbook_with_one_sheet_needs_no_name(self) -> None:
        write_zip("a.xlsx", parts({"Notes": sheet([["Ask"]]), "Sales": sheet([HEADER, *ROWS])}))
        self.foldwise(f"compare a.xlsx --sheet Sales --test clean.xlsx {FIT}")
        self.refused(f"compare clean.xlsx --sheet Sales --test a.xlsx {FIT}", "unknown sheet")

    def test_a_saved_model_is_not_taken_for_a_table(self) -> None:
        self.foldwise(f"fit clean.xlsx {FIT} --save m.fwm")
        self.refused("explain m.fwm --target price", "m.fwm is a saved model")

    def test_a_target_of_ticks_needs_its_empty_cells_filled(self) -> None:
        write_table("a.xlsx", [[*HEADER, "sold"], *([*row, None if at % 3 else "x"] for at, row in enumerate(ROWS))])
        self.refused("compare a.xlsx --target sold", "missing in 20 rows", "fill")
