"""Roles around the labels: which column has them, which value is an anomaly, and what leaks."""

import re

import numpy as np
import pandas as pd

from ex8lib.readers.cells import named, note, some, tidy
from ex8lib.readers.plan import IGNORE, Plan

LABEL = (
    r"(.* )?(label|anomaly|anomalous|anomalie|outlier|fraud|faulty|ground truth)s?( flag)?|(is ?"
    r"|machine )?(y|y true|class|klasse|target|diagnosis|attack|abnormal|fault|fail\w+|defect\w*)"
)
MOST = 25  # values in a column of labels
FEWEST = 10  # rows in which 0s and 1s are no accident
GAP = "(empty)"
SCORE = r".*\b(anomaly|outlier|label|predict\w+)\b.*"
NORMAL = "0|false|falsch|faux|no|nein|non|normal|ok|good|inlier|benign|nominal"


def suggest_labels(plan: Plan, wanted: bool) -> None:
    columns = plan.table.columns
    called = [n for n in named(LABEL, columns) if plan.roles[n] != "time" and n not in plan.chosen]
    kinds = {name: columns[name].cells.nunique() for name in called}
    called = [n for n in called if kinds[n] <= 2 or not (named("y", [n]) and named("x", columns))]
    plan.suggest(IGNORE, called)
    found = sorted((n for n in called if 0 < kinds[n] <= MOST), key=lambda n: not columns[n].whole)
    if wanted and not plan.having("label"):
        sure = len(found) == 1 and kinds[found[0]] <= 2
        plan.suggest("label", found[:1], "" if sure else "Does {} hold the labels?")

    features = plan.having("feature") if plan.table.sheet else []  # an array X is all features
    if plan.having("label"):
        y = _suggest_anomaly(plan, plan.having("label")[0])
        leaks = [n for n in features if _gives_away(columns[n].numbers, y) or named(SCORE, [n])]
        plan.suggest(IGNORE, leaks, "Were {} known before the label was? They may give it away.")
    elif len(plan.table.frame) >= FEWEST:
        flags = [n for n in features if {*columns[n].values} <= {0, 1}]  # the sample rules most out
        flags = [n for n in flags if {*columns[n].cells.dropna().unique()} == {0, 1}]
        last = [*columns][-1]
        verdicts = plan.roles[last] == "name" and columns[last].cells.nunique() == 2  # pass, fail
        if wanted and last not in plan.chosen and (verdicts or flags == [last]):
            plan.notes += note("Left out as possible labels. Say so with a role or label=", [last])
        if flags == [last]:
            plan.suggest(IGNORE, flags)
        elif wanted:
            rare = [n for n in flags if n == last or not 0.25 < columns[n].cells.mean() < 0.75]
            plan.suggest(IGNORE, rare, "Are the 0s and 1s in {} labels, or measurements?")


def label_words(plan: Plan) -> pd.Series:
    """Return the labels in one spelling. If only one is ever written, the gaps are the other."""
    cells = plan.table.frame[plan.having("label")[0]]
    cells = cells.astype(object).where(cells.notna(), GAP) if cells.nunique() == 1 else cells
    return cells.astype("category").map(_word, "ignore")


def _word(label: object) -> str:
    return re.sub(r"[.,]0*$", "", tidy(label).casefold())


def _suggest_anomaly(plan: Plan, name: str) -> np.ndarray:
    """Fill `plan.Y` with a row of labels, and return it: 1 for anomalies, and NaN for gaps."""
    labels = label_words(plan)
    share = labels.value_counts(normalize=True)
    words = [*share.index]
    if not 0 < len(words) <= MOST:
        raise ValueError(f"{name!r} cannot serve as labels: it holds {some(words) or 'nothing'}.")
    normal = [w for w in words if re.fullmatch(NORMAL, w) or (w == "b" and "m" in words)]  # tumours
    odd = [word for word in words if word not in (normal or words[:1])]
    rare = share[odd].sum() <= (0.5 if normal or name in plan.chosen else 0.25)
    sure = len(words) <= 2 and rare and GAP not in words
    given = plan.setting("anomaly", odd, "" if sure else f"Which of {some(words)} is an anomaly?")
    odd = plan.settings["anomaly"] = [_word(word) for word in np.ravel(given)]
    if unknown := {*odd} - {*words}:
        raise ValueError(f"No row has {some(unknown)} in {name!r}, which holds {some(words)}.")
    plan.Y = np.where(labels.isna(), np.nan, labels.isin(odd))[None]
    return plan.Y[0]


def _gives_away(x: np.ndarray, y: np.ndarray) -> bool:
    """Say whether a column moves only for anomalies, as a cause of failure or its cost does."""
    normal = x[(y == 0) & ~np.isnan(x)]
    if len(normal) < 6:
        return False
    usual = np.median(normal[:999])
    moved = (x != usual) & ~np.isnan(x)
    return bool(np.mean(normal != usual) < 0.02 and np.sum(y[moved] == 1) > 0.8 * moved.sum())
