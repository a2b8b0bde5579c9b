"""From a file's bytes to a sheet: named columns of cells, still as text."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

import chardet
import numpy as np

from nn_browser.lab import RefusalError
from nn_browser.tables.layout import Layout, layout_of

MOST_ROWS = 100_000
MOST_COLUMNS = 1000
MOST_LINES = 2_200_000  # a spreadsheet may save a million empty rows
BLOCK = 100_000  # cells held as separate strings at one time
JOIN = "\0"  # between the cells of a column; no text holds it

# Among more code pages than one, short Western files are often misread.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]
ENCODINGS += ["utf-16-le", "utf-16-be"]  # without a byte-order mark
SIGNATURES = {
    b"PK\x03\x04": "a spreadsheet (.xlsx, .ods, .numbers) or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook (.xls) or other Office file",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a compressed file (.gz)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
SAVE_AS = "Save or export the table as CSV, in UTF-8 if you are asked."
NOT_TEXT = f"This is a binary file, or text of an unknown kind. {SAVE_AS}"
TOO_LONG = f"This table has more than {MOST_ROWS:,} rows, the most allowed."


class Sheet(NamedTuple):
    header: list[str]  # all empty, if the file has none
    columns: list[str]  # each one string: millions would fill the memory
    rows: np.ndarray  # each row's number in the file
    delimiter: str


def _text(file: bytes) -> str:
    for signature, kind in SIGNATURES.items():
        if file.startswith(signature):
            raise RefusalError(f"This is {kind}, not a text table. {SAVE_AS}")
    if not file.strip():
        raise RefusalError("This file is empty.")
    found = chardet.detect(
        file, max_bytes=len(file), include_encodings=ENCODINGS
    )
    text = ""
    if encoding := found["encoding"]:
        with suppress(UnicodeError):
            text = file.decode(encoding)
    if not text or JOIN in text:
        raise RefusalError(NOT_TEXT)
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise RefusalError(TOO_LONG)
    return text


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number, line, start = 1, 0, 0
    try:
        for cells in reader:
            end = lines.tell()
            if reader.line_num > line + 1:
                # A stray quote would swallow the rows below it unnoticed.
                lines.seek(start)
                next(csv.reader(lines, reader.dialect, strict=True))
                lines.seek(end)
            yield number, cells
            number, line, start = number + 1, reader.line_num, end
    except csv.Error:
        raise RefusalError(
            f"Row {number:,} has a quotation mark that is never closed, or a "
            "cell far too long for a table."
        ) from None


def _header_and_rows(
    text: str, layout: Layout
) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    skip = layout.skip - layout.has_header
    records = islice(_records(text, layout.delimiter), skip, None)
    first = next(records)
    if layout.has_header:
        return first[1], records
    return [""] * len(first[1]), chain([first], records)


def read_sheet(file: bytes) -> Sheet:
    text = _text(file)
    layout = layout_of(text)
    header, records = _header_and_rows(text, layout)
    if (width := len(header)) > MOST_COLUMNS:
        raise RefusalError(
            f"This table has {width:,} columns. The most allowed is "
            f"{MOST_COLUMNS:,}."
        )
    numbers: list[int] = []
    blocks: list[list[str]] = []
    block: list[str] = []

    def put_away() -> None:
        blocks.append([JOIN.join(block[n::width]) for n in range(width)])
        block.clear()

    for number, cells in records:
        if cells == header or not any(map(str.strip, cells)):
            continue
        if len(cells) != width:
            if any(map(str.strip, cells[width:])):
                raise RefusalError(
                    f"Row {number:,} has {len(cells):,} cells, but the table "
                    f"has {width:,} columns, so column {width + 1:,} has no "
                    "name. If a cell holds the mark that parts the columns, "
                    "put it in quotation marks."
                )
            cells = (cells + [""] * width)[:width]
        if len(numbers) == MOST_ROWS:
            raise RefusalError(TOO_LONG)
        if len(block) >= BLOCK:
            put_away()
        numbers.append(number)
        block += cells
    if not numbers:
        raise RefusalError("This table has no rows below its column names.")
    put_away()
    columns = [JOIN.join(parts) for parts in zip(*blocks, strict=True)]
    return Sheet(header, columns, np.array(numbers), layout.delimiter)
