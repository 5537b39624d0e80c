"""The words and numbers beside a picture, as plain data. Whatever goes in comes out as text."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape


class Strong(str):
    """Text to be shown in bold."""


@dataclass(frozen=True)
class Table:
    """Rows of text. The `wordy` columns share the spare width; the others hold numbers."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    wordy: tuple[int, ...] = (0,)
    wrap: bool = False  # otherwise long text is cut short, and shown whole on hovering


Panel = list[str | Table]


def to_html(panel: Panel) -> str:
    return "".join(
        _table(block) if isinstance(block, Table) else f"<p>{_text(block)}</p>" for block in panel
    )


def _table(table: Table) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        wordy = f' class="wordy" style="width:{100 // max(len(table.wordy), 1)}%"'
        return "<tr>{}</tr>".format(
            "".join(
                f'<{tag}{wordy} title="{escape(cell)}">{_text(cell)}</{tag}>'
                if column in table.wordy
                else f"<{tag}>{_text(cell)}</{tag}>"
                for column, cell in enumerate(cells)
            )
        )

    head = row(table.header, "th") if table.header else ""
    body = "".join(row(cells, "td") for cells in table.rows)
    return f'<table class="{"wrap" if table.wrap else "cut"}">{head}{body}</table>'


def _text(text: str) -> str:
    return f"<b>{escape(text)}</b>" if isinstance(text, Strong) else escape(text)
