"""The frame around an explorer of the user's own file: open, read the notes, save."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as w

from ex8lib.readers import FileTaken, save_csv
from ex8lib.readers.files import MAX_BYTES, as_path
from ex8lib.ui.explorer import Explorer
from ex8lib.ui.live import Live, row, styled
from ex8lib.ui.panel import Strong, to_html
from ex8lib.ui.upload import Upload

Results = tuple[Sequence[str], Iterable[Sequence[object]]]  # a header, and rows


class Desk(Live):
    """A subclass says how to `read` a file, and which `results` to save.

    A file that cannot be read leaves the last good one on show.
    """

    def __init__(self, name: str, example: Path, path: str | Path | None, save_as: str) -> None:
        super().__init__(name)
        self.explorer: Explorer | None = None
        self.upload = Upload(self, self.open, MAX_BYTES)
        self.path = w.Text(placeholder="or type its path", tooltip="Path of the file to open")
        self.target = w.Text(save_as, description="Results to")
        self.open_button = self.button("Open", lambda: self.open(self.path.value))
        self.save_button = self.button("Save as CSV", self.save)
        self.replace_button = self.button("Replace it", lambda: self.save(overwrite=True))
        self._offer_to_replace(False)
        self.watch(self.target, lambda: self._offer_to_replace(False))
        self.notes = styled(w.HTML(), "ex8-notes")
        self.options, self.body = row(), w.VBox()
        buttons = self.open_button, self.target, self.save_button, self.replace_button
        bar = styled(row(self.upload, self.path, *buttons), "ex8-bar")
        self.lay_out(bar, self.status, self.notes, self.options, self.body)
        self._example = example
        with self.guarded():
            self.open(example if path is None else path)

    def read(self, path: Path) -> Sequence[str]:
        """Read the file, `present` an explorer of it, and return notes for the user."""
        raise NotImplementedError

    def results(self, settings: dict[str, Any]) -> Results:
        raise NotImplementedError

    def open(self, path: str | Path) -> None:
        if not str(path).strip():
            raise ValueError("Type the path of a file first, or upload one.")
        path = as_path(path)
        self.say(f"Reading {path.name}…")
        summary, *notes = self.read(path)
        name = "Made-up example" if path == self._example else path.name
        self.notes.value = to_html([Strong(f"{name}: {summary}"), *notes])
        self.say("")

    def present(self, explorer: Explorer) -> None:
        old, self.explorer = self.explorer, explorer
        self.body.children, self.caption = (explorer.widget,), explorer.caption
        if old:
            old.close()

    def save(self, *, overwrite: bool = False) -> None:
        self._offer_to_replace(False)
        if self.explorer is None:
            raise ValueError("There is nothing to save yet. Open a file first.")
        self.say("Saving…")
        try:
            results = self.results(self.explorer.values)
            path = save_csv(self.target.value, *results, overwrite=overwrite)
        except FileTaken:
            self._offer_to_replace(True)
            raise
        self.say(f"Saved {path.resolve()}")

    def fallback(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.explorer.fallback() if self.explorer else ({"text/html": self.status.value}, {})

    def _offer_to_replace(self, offer: bool) -> None:
        self.replace_button.layout.display = None if offer else "none"
