"""Step two of reading a file: a role for each column, and questions where there is doubt."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from ex8lib.readers.cells import some, tidy
from ex8lib.readers.table import FileTable

IGNORE = "ignore"


class Plan:
    """How to read a table. What the user has `chosen` or `given` outranks every suggestion."""

    def __init__(self, table: FileTable, offered: Sequence[str], roles: Any, **given: Any):
        self.table, self.offered = table, (*offered, IGNORE)
        self.given = {key: value for key, value in given.items() if value is not None}
        self.roles = dict.fromkeys(table.columns, IGNORE)
        self.chosen: dict[str, str] = {}
        self.choose(roles)
        self.settings: dict[str, Any] = {}  # the other keywords that apply to this table
        self.Y = np.ones((1, len(table.frame)))  # the ratings or labels that these lead to
        self.notes: list[str] = []
        self.questions: list[str] = []
        self.doubted: set[str] = set()  # what they are about: columns, and keywords with a "="
        for keyword, (guess, question) in table.doubts.items():
            self.setting(keyword, guess, question)

    def choose(self, roles: Any) -> None:
        """Take the user's roles, in whatever case the columns' names were typed."""
        if not isinstance(roles := roles or {}, Mapping):
            raise ValueError(f"roles must be like {{'Age': 'ignore'}}; got {roles!r}.")
        spelled = {name.casefold(): name for name in self.roles}
        for typed, role in roles.items():
            name = typed if typed in self.roles else spelled.get(tidy(typed).casefold())
            if name is None:
                raise ValueError(f"No column is called {typed!r}. There are {some(self.roles)}.")
            if role not in self.offered:
                raise ValueError(f"{role!r} is no role. The roles are {some(self.offered)}.")
            self.roles[name] = self.chosen[name] = role

    def having(self, *roles: str) -> list[str]:
        return [name for name, role in self.roles.items() if role in roles]

    def suggest(self, role: str, names: Collection[str], question: str = "") -> None:
        """Give a role to the columns that the user left open. In a question, {} stands for them."""
        names = [name for name in names if name not in self.chosen]
        self.roles |= dict.fromkeys(names, role)
        if question and names:
            self.ask(question.replace("{}", some(names)), *names)

    def setting(self, keyword: str, suggestion: Any, question: str = "") -> Any:
        """Return the user's value for a keyword, or else the suggestion."""
        self.settings[keyword] = self.given.get(keyword, suggestion)
        if question and keyword not in self.given:
            self.ask(question, f"{keyword}=")
        return self.settings[keyword]

    def ask(self, question: str, *about: str) -> None:
        self.questions.append(question)
        self.doubted.update(about)

    def settled(self) -> "Plan":
        """Return the plan, unless a question is open: a guess must not pass for a result."""
        if not self.questions:
            return self
        roles = {name: role for name, role in self.roles.items() if name in self.doubted}
        keywords = [f"roles={roles!r}"] if roles else []
        keywords += [f"{k}={v!r}" for k, v in self.settings.items() if f"{k}=" in self.doubted]
        raise ValueError(
            f"{self.table.path.name} can be read in more than one way. {' '.join(self.questions)}\n"
            f"Pass this suggestion, or correct it first: {', '.join(keywords)}"
            + (f"\nThe roles are {some(self.offered)}." if roles else "")
        )
