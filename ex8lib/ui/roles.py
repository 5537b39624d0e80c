"""The form that shows how a file is being read: its first rows, with a role above each column."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from ex8lib.readers.cells import discreet, distinct, tidy
from ex8lib.readers.labels import label_words
from ex8lib.readers.plan import IGNORE, Plan
from ex8lib.ui.form import Form
from ex8lib.ui.markup import Html, tag
from ex8lib.ui.reading import Reading

ROWS_SHOWN, MOST_ANSWERS = 4, 40
ORIENTATIONS = {"a person": "people", "an item": "items", "one rating or click": "ratings"}
MARKS = {"point: 1,234.5": ".", "comma: 1.234,5": ","}
ENCODINGS = {
    "UTF-8": "utf_8",
    "UTF-16": "utf_16",
    "Western": "cp1252",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Baltic": "cp1257",
    "Simplified Chinese": "gb18030",
    "Traditional Chinese": "big5",
    "Japanese": "cp932",
    "Korean": "euc_kr",
    "Old Mac": "mac_roman",
}


class RolesEditor:
    """Draws a reading in a form, and hands `changed` the reading that each change leads to."""

    def __init__(self, form: Form, reading: Reading, changed: Callable[[Reading], None]) -> None:
        self.form, self.reading, self.changed = form, reading, changed

    def draw(self) -> None:
        plan = self.reading.plan
        lines = [self._layout(), *([self._scale(plan), self._answers(plan)] if plan else [])]
        fields = (tag("div", *line, class_="ex8-fields") for line in lines)
        self.form.show(self._first_rows(plan) if plan else "", *fields)

    def _first_rows(self, plan: Plan) -> Html:
        names, options = [*plan.roles], {role: role for role in plan.offered}
        shown = distinct(map(discreet, names))

        def cell(kind: str, name: str, content: str) -> Html:
            marks = ["ignored"] * (plan.roles[name] == IGNORE) + ["doubt"] * (name in plan.doubted)
            tip = {} if isinstance(content, Html) else {"title": content}
            return tag(kind, content, class_=" ".join(marks), **tip)

        def line(kind: str, first: str, contents: list[str]) -> Html:
            return tag("tr", tag(kind, first), *map(partial(cell, kind), names, contents))

        menus: list[str] = [
            self.form.menu(f"Role of {text}", options, plan.roles[name], partial(self._role, name))
            for name, text in zip(names, shown, strict=True)
        ]
        rows = [line("th", "Role", menus), line("th", "Row", shown)]
        for number, *cells in plan.table.text(names, ROWS_SHOWN).itertuples(name=None):
            rows.append(line("td", str(number), [discreet(text)[:200] for text in cells]))
        return tag("div", tag("table", *rows), class_="ex8-scroll")

    def _layout(self) -> Iterator[Html]:
        sheet, plan, given = self.reading.sheet, self.reading.plan, self.reading.keywords
        if sheet is None:
            return
        if plan and "rows" in plan.settings:
            yield self._menu("Each row is", "rows", ORIENTATIONS, plan.settings["rows"])
        if sheet.others:
            sheets = {name: name for name in sorted([sheet.name or "", *sheet.others])}
            yield self._menu("Sheet", "sheet", sheets, sheet.name)
        headers: dict[str, int | None] = {"none": 0} if plan else {"": None, "none": 0}
        for number, row in enumerate(sheet.top[:60], 1):
            headers[f"{number}: {discreet(tidy(', '.join(filter(None, row[:9]))))[:30]}"] = number
        yield self._menu("Header row", "header", headers, plan.table.header if plan else None)
        if plan:
            last = self.form.number("Last row", plan.table.frame.index[-1], self._set("last_row"))
            yield self._labelled("Last row", last, about="last_row")
            yield self._menu("Decimal mark", "decimal", MARKS, plan.table.decimal)
        if not sheet.encoding.startswith("utf") or "encoding" in given:
            yield self._menu("Encoding", "encoding", ENCODINGS, sheet.encoding)

    def _scale(self, plan: Plan) -> Iterator[Html]:
        """The ends of the scale, and a box to tick for each number that may mean "not rated"."""
        if "scale" not in plan.settings:
            return
        scale = plan.settings["scale"]

        def move(end: int, value: float | None) -> None:
            ends = (scale[0], value) if end else (value, scale[1])
            self._set("scale")(None if value is None else ends)

        def unrate(number: float, ticked: bool) -> None:
            self._answer(number, None if ticked else number)

        low = self.form.number("Lowest rating", scale[0], partial(move, 0))
        high = self.form.number("Highest rating", scale[1], partial(move, 1))
        yield self._labelled("Scale from", low, "to", high, about="scale")
        found = np.unique([plan.table.columns[name].numbers for name in plan.having("rating")])
        numbers = found[~np.isnan(found)].tolist()
        if numbers:
            yield tag("span", "These mean “not rated”:")
        for number in sorted({*numbers[:6], *numbers[-6:]}):
            unrated = plan.settings["answers"].get(number, number) is None
            box = self.form.tick(f"{number:g} means not rated", unrated, partial(unrate, number))
            yield tag("label", box, f"{number:g}")

    def _answers(self, plan: Plan) -> Iterator[Html]:
        """A number for each worded answer, or a box to tick for each label."""
        words = {a: v for a, v in plan.settings.get("answers", {}).items() if isinstance(a, str)}
        for word, value in [*words.items()][:MOST_ANSWERS]:
            numbers = {*range(max(len(words), 10) + 1), value or 0}
            options = {"not rated": None} | {f"{n:g}": n for n in sorted(numbers)}
            text = f"“{discreet(word)[:40]}” is"
            menu = self.form.menu(text, options, value, partial(self._answer, word))
            yield self._labelled(text, menu, about="answers")
        if plan.having("label"):
            yield self._labelled("These labels mark anomalies:", about="anomaly")
            odd = plan.settings["anomaly"]
            for word, share in label_words(plan).value_counts(normalize=True).items():
                mark = partial(self._anomaly, odd, word)
                box = self.form.tick(f"{word} is an anomaly", word in odd, mark)
                yield tag("label", box, f"{discreet(word)} ({share:.0%} of rows)")

    def _menu(self, label: str, keyword: str, options: dict[str, Any], value: Any) -> Html:
        menu = self.form.menu(label, options, value, self._set(keyword))
        return self._labelled(label, menu, about=keyword)

    def _labelled(self, *parts: str, about: str = "") -> Html:
        doubted = self.reading.plan and f"{about}=" in self.reading.plan.doubted
        return tag("label", *parts, class_="doubt" if doubted else "")

    def _set(self, keyword: str) -> Callable[[Any], None]:
        return lambda value: self.changed(self.reading.with_keyword(keyword, value))

    def _role(self, name: str, role: str) -> None:
        self.changed(self.reading.with_role(name, role))

    def _anomaly(self, odd: list[str], word: str, ticked: bool) -> None:
        self._set("anomaly")(sorted({*odd, word} if ticked else {*odd} - {word}))

    def _answer(self, answer: str | float, value: float | None) -> None:
        self._set("answers")({**(self.reading.keywords.get("answers") or {}), answer: value})
