"""Each lesson's closing quiz. The questions are in the TOML files beside this one."""

import tomllib
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as w

from ex8lib.ui.live import Live, row, styled
from ex8lib.ui.panel import Strong, to_html

FILES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}


@dataclass(frozen=True)
class Option:
    text: str
    right: bool
    why: str

    @property
    def verdict(self) -> str:
        return f"{'This one is right' if self.right else 'Not this one'}. {self.why}"


@dataclass(frozen=True)
class Question:
    ask: str
    options: tuple[Option, ...]

    @property
    def several(self) -> bool:
        return sum(option.right for option in self.options) > 1

    @property
    def prompt(self) -> str:
        return f"{self.ask} ({'Tick all that apply' if self.several else 'Tick one'}.)"


def load_questions(name: str) -> list[Question]:
    if name not in FILES:
        raise ValueError(f"There is no quiz called {name!r}. Try {', '.join(FILES)}.")
    return [
        Question(
            entry["ask"],
            tuple(
                Option(o.get("right") or o["wrong"], "right" in o, o["why"])
                for o in entry["options"]
            ),
        )
        for entry in tomllib.loads(FILES[name].read_text(encoding="utf-8"))["question"]
    ]


class Quiz(Live):
    def __init__(self, name: str) -> None:
        super().__init__("Quiz")
        self.questions = load_questions(name)
        self.boxes = [
            [w.Checkbox(description=option.text, indent=False) for option in question.options]
            for question in self.questions
        ]
        self.reasons = [[styled(w.HTML(), "ex8-why") for _ in boxes] for boxes in self.boxes]
        self.marks = [styled(w.HTML(), "ex8-status") for _ in self.questions]
        self.buttons = [self.button("Check", partial(self.mark, k)) for k in range(len(self.marks))]
        self.lay_out(*map(self._card, range(len(self.questions))), self.status)

    def _card(self, k: int) -> w.Widget:
        for box in () if self.questions[k].several else self.boxes[k]:
            self.watch(box, partial(_untick_others, box, self.boxes[k]))
        title = w.HTML(to_html([Strong(f"{k + 1}. {self.questions[k].prompt}")]))
        options = [
            part for pair in zip(self.boxes[k], self.reasons[k], strict=True) for part in pair
        ]
        return styled(
            w.VBox([title, *options, row(self.buttons[k], self.marks[k])]), "ex8-question"
        )

    def mark(self, k: int) -> None:
        """Explain every option of question k, once something is ticked."""
        options, ticked = self.questions[k].options, [box.value for box in self.boxes[k]]
        if not any(ticked):
            self.marks[k].value = to_html(["Tick an answer first."])
            return
        for option, tick, reason in zip(options, ticked, self.reasons[k], strict=True):
            mistaken = tick != option.right
            reason.value = to_html([Strong(option.verdict) if mistaken else option.verdict])
        right = ticked == [option.right for option in options]
        self.marks[k].value = to_html(
            [Strong("✓ Correct." if right else "✗ Not quite: see the lines in bold.")]
        )

    def fallback(self) -> tuple[dict[str, Any], dict[str, Any]]:
        cards = []
        for number, question in enumerate(self.questions, 1):
            options, answers = (
                to_html([f"({letter}) {t}" for letter, t in zip("abcdef", texts, strict=False)])
                for texts in zip(*((o.text, o.verdict) for o in question.options), strict=True)
            )
            cards.append(
                to_html([Strong(f"{number}. {question.prompt}")])
                + f"{options}<details><summary>Answers</summary>{answers}</details><br>"
            )
        return {"text/html": "\n".join(cards)}, {}


def _untick_others(box: w.Checkbox, boxes: list[w.Checkbox]) -> None:
    for other in boxes if box.value else ():
        other.value = other is box


def quiz(name: str) -> Quiz:
    """Return the quiz of that name, to be shown as a cell's output."""
    return Quiz(name)
