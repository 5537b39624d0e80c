"""Finding the column that says which rows are anomalies."""

import re

import numpy as np
import pandas as pd

from ex8lib.readers.cells import holds_dates, plain, some, tidy

LABEL = re.compile(
    r"(.* )?(label|anomaly|anomalous|anomalie|outlier|fraud|faulty|ground truth)s?( flag)?"
    r"|(is ?)?(y|y true|class|klasse|target|diagnosis|attack|abnormal|anomaly|outlier|fraud)"
    r"|(is |machine )?(fault|failure|failed|defect|defective|malignant)"
)
NORMAL = r"0([.,]0+)?|false|falsch|faux|no?|nein|non|normal|ok|good|inlier|benign|b|nominal"
ODD = r"1([.,]0+)?|true|wahr|vrai|y|yes|ja|oui|anomal\w+|abnormal|outlier|bad|fraud|malignant|m"


def label_columns(frame: pd.DataFrame) -> list[str]:
    """Return the columns named like labels, except CloudWatch's times and a coordinate y."""
    return [
        name
        for name in frame
        if LABEL.fullmatch(plain(name))
        and not holds_dates(frame[name])
        and not (plain(name) == "y" and "x" in map(plain, frame) and frame[name].nunique() > 2)
    ]


def read_labels(column: pd.Series, *, asked_for: bool) -> tuple[np.ndarray, str]:
    """Return 1 for anomalies, 0 for normal rows and NaN for gaps, and a note on which is which."""
    codes, cells = pd.factorize(column)
    words = [tidy(str(cell)).casefold().rstrip(".").removesuffix(".0") for cell in cells[:100]]
    kinds = list(dict.fromkeys(words))
    odd = [word for word in kinds if re.fullmatch(ODD, word)]
    normal = [word for word in kinds if re.fullmatch(NORMAL, word)]
    if len(kinds) == 2 and not normal:  # as with 1 and −1, where libraries disagree
        first = np.isin(codes, np.flatnonzero(np.array(words) == kinds[0])).sum()
        surplus = 2 * first - column.count()
        if not asked_for and abs(surplus) < column.count() / 2:  # two common values are no labels
            surplus = 0
        odd, normal = (
            ([kinds[int(surplus > 0)]], [kinds[int(surplus < 0)]]) if surplus else ([], [])
        )
    elif len(kinds) == 2:
        odd = [word for word in kinds if word not in normal]
    if not kinds or len(odd + normal) < len(kinds) or (not normal and column.hasnans):
        raise ValueError(
            f"Column {column.name!r} cannot serve as labels: it holds {some(kinds) or 'nothing'}"
            f"{' and gaps' * column.hasnans}. Write 1 for each anomaly and 0 for each normal row."
        )
    y = np.array([*(word in odd for word in words), np.nan])[codes]
    return y, f"The labels come from {column.name!r}; anomalies are {some(odd) or 'absent'}."
