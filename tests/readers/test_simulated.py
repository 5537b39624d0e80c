"""Plain files open with no question and the right result, whatever chance puts in their rows."""

import numpy as np
import pytest

from ex8lib.readers import read_measurements, read_ratings
from ex8lib.readers.table import read_table
from tests.readers import simulated
from tests.readers.test_questions import ratings_of


def files(make, tmp_path):
    for seed in range(60):
        table, expected = make(np.random.default_rng(seed))
        marks = {"sep": ";", "decimal": ","} if seed % 3 == 0 else {}
        table.to_csv(tmp_path / f"{seed}.csv", index=False, **marks)
        yield tmp_path / f"{seed}.csv", expected


@pytest.mark.parametrize("make", [simulated.survey, simulated.long_table])
def test_ratings(tmp_path, make):
    for path, expected in files(make, tmp_path):
        # At either end of a survey, a title that the catalogue lacks may be another question.
        recent = {"Barbie", "1917"} & {*read_table(path).columns}
        assert ratings_of(read_ratings(path, roles=dict.fromkeys(recent, "rating"))) == expected


def test_measurements(tmp_path):
    for path, expected in files(simulated.measurements, tmp_path):
        table = read_measurements(path)
        assert table.columns == [*expected]
        np.testing.assert_allclose(table.X, expected)
