"""A file while a user corrects how it is read, one change at a time."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ex8lib.readers import measurement_roles
from ex8lib.readers.arrays import holds_arrays, read_arrays
from ex8lib.readers.plan import IGNORE, Plan
from ex8lib.readers.table import FileTable, Sheet, find_table

SHEET, LAYOUT = ("sheet", "encoding"), ("header", "last_row", "decimal")
MEANING = ("roles", "rows", "scale", "answers", "anomaly", "label", "features")
OUTDATES = {  # the keywords that a change to another makes void
    "sheet": LAYOUT + MEANING,
    "encoding": MEANING,
    "header": MEANING,
    "rows": ("roles", "scale"),
}


class Reading:
    """What a reader makes of a file with these keywords. Steps that they leave alone are reused.

    If no table can be found, there is no plan but a `problem`, which another layout may solve.
    """

    def __init__(
        self,
        path: Path,
        suggest: Callable[..., Plan],
        keywords: dict[str, Any],
        before: "Reading | None" = None,
    ) -> None:
        self.path, self.suggest, self.keywords = path, suggest, keywords
        self.sheet: Sheet | None = None
        self.plan: Plan | None = None
        self.problem = ""
        table: FileTable
        if before and before.plan and before._only(SHEET + LAYOUT) == self._only(SHEET + LAYOUT):
            self.sheet, table = before.sheet, before.plan.table
        elif suggest is measurement_roles.suggest and holds_arrays(path):
            table = read_arrays(path)
        else:
            same = before and before._only(SHEET) == self._only(SHEET) and before.sheet
            self.sheet = same or Sheet(path, **self._only(SHEET))
            try:
                table = find_table(self.sheet, **self._only(LAYOUT))
            except ValueError as error:
                self.problem = str(error)
                return
        self.plan = suggest(table, **{k: keywords[k] for k in keywords.keys() - {*SHEET, *LAYOUT}})

    def with_keyword(self, keyword: str, value: Any) -> "Reading":
        kept = {k: v for k, v in self.keywords.items() if k not in OUTDATES.get(keyword, ())}
        return Reading(self.path, self.suggest, kept | {keyword: value}, self)

    def with_role(self, name: str, role: str) -> "Reading":
        """Change one column's role. Any column that held a role for one column gives it up."""
        assert self.plan
        plan, kept = self.plan, dict(self.keywords)
        survey = plan.settings.get("rows") in ("people", "items")
        rivals = ["person", "anonymous"] if role in ("person", "anonymous") else [role]
        if role in ("feature", "time", "name") or (role == "rating" and survey):
            rivals = []
        # For "ignore", this pins the ignored columns: taking one out must not bring another in.
        roles = plan.chosen | dict.fromkeys(plan.having(*rivals), IGNORE) | {name: role}
        if "label" in (role, plan.roles[name]):
            kept.pop("anomaly", None)
        if role in ("person", "anonymous", "item") and kept.get("rows") != "ratings":
            kept.pop("rows", None)
        return Reading(self.path, self.suggest, kept | {"roles": roles}, self)

    def _only(self, names: tuple[str, ...]) -> dict[str, Any]:
        return {name: self.keywords[name] for name in names if name in self.keywords}
