"""Where a table starts and ends. Each answer comes with a question, unless the case is plain."""

import re
from collections import Counter
from itertools import takewhile

import numpy as np
import pandas as pd

from ex8lib.readers.cells import ITEM, PERSON, TOTAL, UNSEEN, named, some
from ex8lib.readers.column import Column

NUMBER = re.compile(r"[-+−]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?")
FIGURE = re.compile(r"[-+−.,]*\d")  # how numbers, dates and worded ratings start
WORDS = re.compile(r"(?!nan$)\D+")
COMMENT = re.compile(r"[#%]( |$)")
VENDORS = ("Label", "Start Date")  # how CloudWatch's and Qualtrics's headers start
QUALTRICS = '{"ImportId"'  # how its row below the header starts, in any language
SUMMARY = f"{TOTAL}|min(imum)?|maximum|count|st(d|andard) ?dev.*|std"  # Max may be a pupil
EDGE = 10  # rows at either end in which titles and totals are looked for


def find_header(rows: list[list[str]]) -> tuple[int, str]:
    """Return the header's row, or 0. It is the row above the numbers that has the most names."""
    sizes = [sum(map(bool, row)) for row in rows]
    usual = np.median([size for size in sizes if size])
    full = [i for i, size in enumerate(sizes) if size >= usual]
    data = next((i for i in full if _numbers(rows[i])), full[0] + 1)
    top = enumerate(rows[: max(data, EDGE)])
    worded = [i for i, row in top if sizes[i] > usual / 2 and not _numbers(row)]
    for i in worded:
        if rows[i][0].startswith(QUALTRICS):
            return max(above for above in [-1, *worded] if above < i) + 1, ""
        names = len({*rows[i]} - {""}) == sizes[i] > 1 and rows[i] not in rows[:i]
        if i > data and names and not sizes[i - 1]:  # a block of details, a gap, and the table
            return i + 1, f"Is row {i + 1} the header?"
    remarks = [i for i in worded if i < data - 1 and COMMENT.match(rows[i][0])]
    if above := [i for i in worded if i < data and i not in remarks]:
        i = max(above, key=lambda i: (rows[i][0] in VENDORS, len({*rows[i][1:]} - {""})))
        return i + 1, "" if sizes[i] >= usual - 1 else f"Is row {i + 1} the header?"
    is_header, sure = _holds_names(rows[data], [row for row in rows[data:] if row != rows[data]])
    return data + 1 if is_header else 0, "" if sure else f"Is row {data + 1} data, or the header?"


def _holds_names(row: list[str], below: list[list[str]]) -> tuple[bool, bool]:
    """Judge a first row with numbers in it, and say how surely: a film may be called 300."""
    cells = Counter(cell for other in below for cell in enumerate(other) if cell[1])
    figures = Counter(j for j, cell in cells.elements() if FIGURE.match(cell))
    words = {j for j, cell in enumerate(row) if cell and not FIGURE.match(cell)}
    new = [j for j in words if not cells[j, row[j]]]  # names of columns do not come again
    if any(figures[j] > len(below) / 2 for j in new) or named(f"{PERSON}|{ITEM}", row[:1]):
        return True, True
    if words and not new:
        return False, True
    whole = [int(cell) for cell in row if cell.isdecimal()]
    counts = len(whole) == len(_numbers(row)) and {*np.diff(whole)} == {1}  # as 2019, 2020 do
    return counts, not (new or counts)


def find_start(rows: list[list[str]], header: int) -> int:
    """Return how many rows lie above the data: titles, the header, and perhaps a row of units."""
    if not header:
        return next((i for i, row in enumerate(rows) if _numbers(row) or all(row)), 0)
    filled = [(number, row) for number, row in enumerate(rows, 1) if number > header and any(row)]
    (number, first), (_, second) = [*filled, (0, [""]), (0, [""])][:2]
    # Worded answers are no units: they come again, start with their number, or follow a name.
    numeric, below = _numbers(second), {cell for row in rows[number:] for cell in row}
    new = {j for j, cell in enumerate(first) if cell and cell not in below}
    units = [j for j in new & numeric if not (first[j][0].isdigit() or UNSEEN.search(first[j]))]
    is_data = _numbers(first) or any(first[j][0].isalpha() for j in new - numeric)
    return number if not is_data and len(units) > len(numeric) / 2 else header


def find_last_row(frame: pd.DataFrame) -> tuple[int, str]:
    """Return the last row of data. Rows called Total, Sum or Average at the very end are none."""
    end = [(row, str(cell)) for row, cell in frame.iloc[-EDGE:, 0].items()]
    while end and named(TOTAL, [end[-1][1]]):
        end.pop()
    last = end[-1][0] if end else 0
    summaries = [row for row, cell in end if named(SUMMARY, [cell])] + _adding_up(frame.loc[:last])
    above = Column(frame.iloc[:-EDGE, 0])
    if above.kind == "time" or (above.kind == "number" and not above.words):  # and then words
        words = takewhile(lambda at: WORDS.fullmatch(at[1]), reversed(end))
        rows = [row for row, cell in words if not UNSEEN.search(cell)]
        summaries += [row for row in rows if frame.loc[row].count() > 1]  # a footnote does no harm
    if not summaries:
        return last, ""
    cells = some(frame.loc[min(summaries)].dropna().tolist())
    return min(summaries) - 1, f"Is row {min(summaries)} ({cells}) data, or does a summary start?"


def _adding_up(frame: pd.DataFrame) -> list[int]:
    """Return the last rows that hold the means or the sums of those above, perhaps rounded."""
    X = frame.select_dtypes("number").iloc[:, :3].replace([np.inf, -np.inf], np.nan)
    if len(X) < EDGE or X.shape[1] < 2:
        return []
    above, last = X.iloc[: -EDGE // 2], X.iloc[-EDGE // 2 :]
    sums, counts = above.sum() + last.cumsum() - last, above.count() + last.notna().cumsum() - 1
    spread = above.std()
    near = spread / 100 + 0.005 * (spread > 0.1)
    adds_up = (abs(last - sums) < near).all(axis=1) | (abs(last - sums / counts) < near).all(axis=1)
    return last.index[adds_up].tolist()


def _numbers(row: list[str]) -> set[int]:
    cells = [] if COMMENT.match(row[0]) else row
    return {j for j, cell in enumerate(cells) if NUMBER.fullmatch(cell)}
