"""The frame around an explorer of the user's own file: open, check the roles, save."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as w

from ex8lib.readers import FileTaken, save_csv
from ex8lib.readers.files import LIMITS, as_path
from ex8lib.readers.plan import Plan
from ex8lib.ui.explorer import Explorer
from ex8lib.ui.form import Form
from ex8lib.ui.live import Live, row, styled
from ex8lib.ui.panel import Strong, to_html
from ex8lib.ui.reading import Reading
from ex8lib.ui.roles import RolesEditor
from ex8lib.ui.upload import Upload

Results = tuple[Sequence[str], Iterable[Sequence[object]]]  # a header, and rows


class Desk(Live):
    """A subclass says how to `suggest` roles, what to `build` from them, and its `results`.

    A file that cannot be read, or that raises a question, leaves the last result on show.
    """

    suggest: Callable[..., Plan]
    example: Path
    save_as: str

    def __init__(self, name: str, path: str | Path | None, keywords: dict[str, Any]) -> None:
        super().__init__(name)
        self.explorer: Explorer | None = None
        self.shown: Reading | None = None  # what the explorer was built from
        self.draft: Reading | None = None  # what the editor holds, while it is open
        self._keywords = keywords

        self.upload = Upload(self, self.open, LIMITS["bytes"])
        self.path = w.Text(placeholder="or type its path", tooltip="Path of the file to open")
        self.path.on_msg(self._open_on_enter)
        self.open_button = self.button("Open", lambda: self.open(self.path.value))
        self.roles_button = self.button("Columns…", self._open_or_close_editor)
        self.target = w.Text(self.save_as, description="Results to", tooltip="CSV or xlsx")
        self.watch(self.target, lambda: _display(self.replace_button, False))
        self.save_button = self.button("Save", self.save)
        self.replace_button = self.button("Replace it", lambda: self.save(overwrite=True))
        opening = self.upload, self.path, self.open_button, self.roles_button
        bar = styled(row(*opening, self.target, self.save_button, self.replace_button), "ex8-bar")

        self.questions, self.form = w.HTML(), Form(self)
        self.confirm_button = self.button("Read it this way", self.confirm)
        self.confirm_button.button_style = "primary"
        self.cancel_button = self.button("Cancel", lambda: self.edit(None))
        answers = styled(row(self.confirm_button, self.cancel_button), "ex8-bar")
        self.editor = styled(w.VBox([self.questions, self.form, answers]), "ex8-editor")

        self.notes, self.extras, self.body = styled(w.HTML(), "ex8-notes"), Form(self), w.VBox()
        self.lay_out(bar, self.status, self.editor, self.notes, self.extras, self.body)
        self.edit(None)
        with self.guarded():
            self.open(self.example if path is None else path)

    def build(self, plan: Plan) -> None:
        """Build from the plan, then `present` an explorer and `describe` the file."""
        raise NotImplementedError

    def results(self) -> Results:
        raise NotImplementedError

    def open(self, path: str | Path) -> None:
        self.edit(None)
        if not str(path).strip():
            raise ValueError("Type the path of a file first, or upload one.")
        path = as_path(path)
        self.upload.keep_only([path, self.shown.path] if self.shown else [path])
        self.say(f"Reading {path.name}…")
        reading = Reading(path, type(self).suggest, {} if path == self.example else self._keywords)
        if not reading.plan or reading.plan.questions:
            return self.edit(reading)
        try:
            self._use(reading)
        except ValueError:  # other roles may mend it
            self.edit(reading)
            raise

    def edit(self, reading: Reading | None) -> None:
        """Show a reading in the editor, or close the editor."""
        self.draft = reading
        self.say("")
        _display(self.replace_button, False)
        _display(self.editor, bool(reading))
        if reading is None:
            return self.form.show()
        questions = reading.plan.questions if reading.plan else []
        task = "answer with the menus, then confirm." if questions else "check each column's role."
        self.questions.value = to_html([Strong(f"{self._name(reading.path)}: {task}"), *questions])
        RolesEditor(self.form, reading, self.edit).draw()
        self.confirm_button.disabled = not reading.plan
        if reading.problem:
            self.fail(reading.problem)

    def confirm(self) -> None:
        if self.draft:
            self.say("Reading…")
            self._use(self.draft)

    def present(self, explorer: Explorer) -> None:
        old, self.explorer = self.explorer, explorer
        self.body.children, self.caption = (explorer.widget,), explorer.caption
        _display(self.replace_button, False)
        if old:
            old.close()

    def describe(self, path: Path, summary: str, *notes: str) -> None:
        self.notes.value = to_html([Strong(f"{self._name(path)}: {summary}"), *notes])

    def save(self, *, overwrite: bool = False) -> None:
        _display(self.replace_button, False)
        if self.shown is None:
            raise ValueError("There is nothing to save yet. Open a file first.")
        sources = [reading.path for reading in (self.shown, self.draft) if reading]
        self.say("Saving…")
        try:
            path = save_csv(
                self.target.value, *self.results(), overwrite=overwrite, sources=sources
            )
        except FileTaken:
            _display(self.replace_button, True)
            raise
        self.say(f"Saved {path.resolve()}")

    def fallback(self) -> tuple[dict[str, Any], dict[str, Any]]:
        if self.explorer:
            return self.explorer.fallback()
        return {"text/html": self.status.value or self.questions.value}, {}

    def _use(self, reading: Reading) -> None:
        assert reading.plan
        self.build(reading.plan)
        self.shown = reading
        self.edit(None)

    def _name(self, path: Path) -> str:
        return "Made-up example" if path == self.example else path.name

    def _open_or_close_editor(self) -> None:
        self.edit(None if self.draft else self.shown)

    def _open_on_enter(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if message.get("event") == "submit":
            self.open_button.click()


def _display(widget: w.DOMWidget, on: bool) -> None:
    widget.layout.display = None if on else "none"
