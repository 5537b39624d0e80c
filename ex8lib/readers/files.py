"""From a path to rows of cells, within the limits."""

import csv
import io
import os
import re
from collections import Counter
from itertools import islice
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

LIMITS = {"bytes": 1_000_000_000, "rows": 20_000_000, "columns": 5_000, "cells": 150_000_000}
OTHER_SCRIPTS = ["cp1251", "cp1253", "gb18030", "cp932", "euc_kr", "big5"]
ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1250", *OTHER_SCRIPTS]
NOT_WESTERN = re.compile(r"[ýþðÝÞÐ]|[œŒŸ³¹¿£¥¯ì][a-z]|[a-z]{2}[œ³¹¿]")  # how ş, ł and ě come out
NO_TABLE = re.compile(r'\s*(%PDF|<[?!h]|\[?\s*\{\s*"|\[\s*\[)')
START, TOP = 2_000_000, 200  # the characters and the rows by which a file is judged


def as_path(path: str | Path) -> Path:
    """Return a Path with ~ expanded, and without the quotes that "Copy as path" adds."""
    if not isinstance(path, str | Path):
        raise ValueError(f"path must be the path of a file; got a {type(path).__name__}.")
    return Path(os.path.expanduser(str(path).strip().strip('"')))  # noqa: PTH111 (it never raises)


def existing_file(path: str | Path) -> Path:
    path = as_path(path)
    if not os.access(path, os.R_OK):
        raise ValueError(f"There is no file that you may read at {path.absolute()}.")
    if not path.is_file():
        raise ValueError(f"{path} is a folder. Give the path of a file in it.")
    check_size(path, bytes=path.stat().st_size)
    return path


def check_size(path: Path, most: int = 0, **sizes: int) -> None:
    """Refuse a file that is past the usual limit for one of these sizes, or past `most`."""
    for unit, size in sizes.items():
        if size > (limit := most or LIMITS[unit]):
            raise ValueError(f"{path.name} is too large: {size:,} {unit}; the limit is {limit:,}.")


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """Return text with plain line ends, and its encoding: of equally good ones, the commonest."""
    tried = [encoding] if encoding else ENCODINGS

    def rank(fit: CharsetMatch) -> int:
        return next((k for k, name in enumerate(tried) if name in fit.could_be_from_charset), 0)

    # A table has so few letters that encodings often tie, and `best()` takes °C for Chinese.
    fits = from_bytes(data, cp_isolation=tried, threshold=9)
    best = min(fits, key=lambda f: (rank(f) > 0, f.chaos, -f.coherence, rank(f)), default=None)
    if not best or "\0" in (text := str(best)) or NO_TABLE.match(text):
        found = f"no {encoding} text" if encoding else "a picture, PDF, markup, JSON or the like"
        raise ValueError(f"{name} holds {found}, not a table in plain text. Save it as CSV UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n"), tried[rank(best)]


def doubt_letters(text: str, encoding: str) -> str:
    """Ask about a code page, unless it gives Western letters or a header in another script."""
    western = encoding == "cp1252" and not NOT_WESTERN.search(text, 0, START)
    foreign = encoding in OTHER_SCRIPTS and not text.partition("\n")[0].isascii()
    if encoding.startswith("utf") or western or foreign:
        return ""
    words = [word for word in dict.fromkeys(re.findall(r"\w+", text[:START])) if not word.isascii()]
    return f"Are these letters right: {' '.join(words[:8])}? If not, choose another encoding."


def find_separator(text: str) -> str:
    """Return the separator that cuts the most of the first rows into one number of cells."""
    if hint := re.match(r'"?sep=(.)', text):
        return hint[1]
    lines = re.sub(r'"[^"]*"', "_", text[:START]).strip().split("\n")[:TOP]
    if all(re.fullmatch(r"[^,\s]*|-?\d+,\d+", line) for line in lines) and "," not in lines[0]:
        lines = [line.replace(",", "") for line in lines]  # one name, above numbers such as 1,5

    def agreeing(separator: str) -> int:
        widths = Counter(line.count(separator) for line in lines if separator in line)
        return max(widths.values(), default=0)

    best = max(["\t", "::", ";", ",", "|"], key=agreeing)
    spaced = re.fullmatch(r" *\S+( +([-+.,\deE]+|_|NA|nan))+ *", lines[-1])
    return " " if spaced and agreeing(best) < len(lines) / 2 else best


def split_rows(text: str, separator: str, name: str, n: int | None = None) -> list[list[str]]:
    """Return the first n rows, or all, each with its own length."""
    lines = io.StringIO(text[: START if n else None])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=not n)
    try:
        rows = [*islice(reader, n)]
    except csv.Error:
        raise ValueError(f"{name} is irregular. Look for a stray quote.") from None
    if not any(cell.strip() for row in rows for cell in row):
        raise ValueError(f"{name} is empty, or starts with {TOP} blank rows.")
    return rows
