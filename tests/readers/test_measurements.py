import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.io import savemat

from ex8lib.readers import files, read_measurements
from tests.readers.asking import accept

M = 30
CPU, MEMORY = np.random.default_rng(0).normal(5, 1, (2, M)).round(2)
Y = (np.arange(M) % 10 == 3).astype(int)


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        if isinstance(content, dict):
            content = pd.DataFrame(content).to_csv(index=False)
        (tmp_path / "a.csv").write_text(content, "utf-8")
        return read_measurements(tmp_path / "a.csv", **options)

    return read


def test_a_grafana_export(read):
    table = read('"Time","cpu ","irq"\n1700000000000,0.5,0\n1700000030000,,0\n1700000060000,1,0\n')
    assert (table.columns, table.X.tolist(), table.y) == (["cpu", "irq"], [[0.5, 0], [1, 0]], None)
    assert [str(t) for t in table.row_names] == ["2023-11-14T22:13:20", "2023-11-14T22:14:20"]
    assert "1 incomplete row was left out" in table.notes[0]
    assert table.notes[0].endswith("'cpu'. Row numbers: 3.")


def test_a_cloudwatch_export(read):
    table = read(
        "Id,m1,m2\nStatusCode,Complete,Complete\nMessages,,\nFull label,A 60,B 60\nLabel,A,B\n"
        "2025/01/02 10:00:00,1.5,2\n2025/01/02 10:01:00,3,4\n"
    )
    assert (table.columns, table.X.tolist(), table.y) == (["A", "B"], [[1.5, 2], [3, 4]], None)
    assert table.row_names[1] == "2025/01/02 10:01:00"


@pytest.mark.parametrize("cells", [["9 kb/s", "1 Mb/s"], ["5%", "7%"], ["$5", "$7"], [9, 8, "1 K"]])
def test_units_are_never_cut_off(read, cells):
    columns = {"net": cells, "cpu": CPU[: len(cells)]}
    with pytest.raises(ValueError, match=r"'net' has units.*unformatted"):
        read(columns)
    assert read(columns, features=["CPU"]).columns == ["cpu"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("machineId", np.arange(M) * 7 % M),
        ("Sample No.", [f"00{k}" for k in range(M)]),
        ("whatever", np.arange(M) + 100),
        ("Time (s)", np.arange(M) / 4),
        ("id", np.arange(M) * 1e19),
        ("when", [f"{k + 1}.01.2024" for k in range(M)]),
        ("host", [f"web-{k}" for k in range(M)]),
    ],
)
def test_ids_and_times_name_the_rows_and_are_no_features(read, name, values):
    table = read({name: values, "cpu": CPU})
    assert table.columns == ["cpu"]
    assert table.row_names.tolist() == list(values)
    assert repr(name) in table.notes[0]


def test_measurements_that_sound_like_ids_and_times_stay(read):
    names = ["response time", "cpu_time_ms", "heat index", "cpu id", "x", "y"]
    counts = {"number of errors": np.arange(M) % 7, "bytes": (MEMORY * 3e8).astype(int)}
    table = read(dict.fromkeys(names, CPU) | counts)
    assert table.columns == [*names, *counts]
    assert table.row_names[0] == 2


def test_a_date_and_a_time_name_the_rows_together(read):
    table = read("day,time,a\n1.2.24,10:00,1\n1.2.24,11:00,5\n2.2.24,10:00,3\n")
    assert table.row_names.tolist() == ["1.2.24 10:00", "1.2.24 11:00", "2.2.24 10:00"]


def test_features_can_be_named(read):
    assert read({"time": CPU, "b": MEMORY}, features=["time"]).X[:, 0].tolist() == CPU.tolist()


@pytest.mark.parametrize(
    ("name", "normal", "odd"),
    [
        ("y", 0, 1),
        ("is_anomaly", False, True),
        ("Label", "Normal", "attack"),
        ("diagnosis", "B", "M"),
        ("outlier", 1, -1),
        ("Class", 2, 4),
    ],
)
def test_labels_are_found_in_any_spelling(read, name, normal, odd):
    table = read({"cpu": CPU, name: [odd if y else normal for y in Y]})
    assert (table.columns, table.y.tolist()) == (["cpu"], Y.tolist())


def test_doubtful_labels_are_neither_features_nor_labels_until_named(read):
    table = read({"cpu": CPU, "kaputt": Y})
    assert (table.columns, table.y) == (["cpu"], None)
    assert "label=" in table.notes[0]
    assert "label=: 'Result'" in read({"cpu": CPU, "Result": np.where(Y, "Fail", "Pass")}).notes[0]
    with pytest.raises(ValueError, match="'class' hold the labels"):
        read({"cpu": CPU, "class": np.arange(M) % 3})
    assert read({"cpu": CPU, "kaputt": Y}, label="KAPUTT").y.tolist() == Y.tolist()


@pytest.mark.parametrize(
    ("columns", "label", "cause"),
    [
        ({"cpu": CPU, "label": Y, "y": Y}, None, "Does 'label' hold the labels"),
        ({"cpu": CPU}, "odd", "No column is called 'odd'"),
        ({"cpu": CPU, "b": MEMORY}, "b", "cannot serve as labels"),
        ({"cpu": CPU, "b": np.where(Y, "1", "")}, "b", "Which of .*empty"),
        ({"host": ["a", "b"], "site": ["c", "d"]}, None, "no column of measurements"),
        ({"a": [1, None], "b": [None, 2]}, None, "Every row"),
    ],
)
def test_unusable_columns_are_named(read, columns, label, cause):
    with pytest.raises(ValueError, match=cause):
        read(columns, label=label)


def test_bad_cells_cost_their_rows_and_a_hollow_column_only_itself(read):
    table = read("a,b,c,y\n1,2,,0\ninf,2,,0\n3,#DIV/0!,,0\n4,5,6,1\n7,8,,\n")
    assert (table.X.tolist(), table.y.tolist()) == ([[1, 2], [4, 5]], [0, 1])
    assert table.row_names.tolist() == [2, 5]
    assert "not used: 'c'" in table.notes[1]
    assert "Row numbers: 3, 4, 6." in table.notes[0]


def test_a_bad_cell_far_down_a_long_file_costs_one_row(read):
    table = read("a;b\n" + "1,5;2\n" * 300_000 + "oops;2\n1.500;3\n")
    assert table.X.sum(axis=0).tolist() == [451_500, 600_003]


@pytest.mark.parametrize("name", ["a.mat", "sparse.MAT", "a.npz"])
def test_arrays(tmp_path, name):
    X = np.column_stack([np.arange(M), CPU])
    if name.endswith("npz"):
        np.savez(tmp_path / name, data=X, labels=Y.astype(bool))
    else:
        saved = sparse.csc_array(X) if "sparse" in name else X
        savemat(tmp_path / name, {"X": saved, "y": Y, "about": "text"}, appendmat=False)
    table = read_measurements(tmp_path / name)
    assert (table.X.tolist(), table.y.tolist()) == (X.tolist(), Y.tolist())
    assert (table.columns, table.row_names[0]) == (["x1", "x2"], 1)


def test_bad_array_files_are_refused_with_their_cause(tmp_path):
    np.savez(tmp_path / "pickled.npz", X=np.array([{}, 1], object))
    np.savez(tmp_path / "two.npz", a=np.eye(2), b=np.eye(2))
    np.savez(tmp_path / "short.npz", X=np.eye(3), y=[0, 1])
    (tmp_path / "new.mat").write_bytes(b"MATLAB 7.3".ljust(124) + b"\x00\x02IM" + bytes(400))
    (tmp_path / "text.mat").write_text("a,b\n1,2\n")
    (tmp_path / "text.npz").write_text("a,b\n1,2\n")
    causes = {"pickled": "pickled", "two": "called X", "short": "each of 3", "new": "v7.3"}
    for path in tmp_path.iterdir():
        with pytest.raises(ValueError, match=causes.get(path.stem, "damaged")):
            read_measurements(path)


@pytest.mark.parametrize(("name", "unit"), [("a.mat", "cells"), ("a.npz", "bytes")])
def test_arrays_that_would_unpack_past_a_limit_are_refused(tmp_path, monkeypatch, name, unit):
    X = np.zeros((2000, 3))
    savemat(tmp_path / "a.mat", {"X": X}, do_compression=True)
    np.savez_compressed(tmp_path / "a.npz", X=X)
    monkeypatch.setitem(files.LIMITS, unit, 5000)
    with pytest.raises(ValueError, match=f"too large: .* {unit}"):
        read_measurements(tmp_path / name)


def test_the_odds_files(odds):
    table = read_measurements(odds / "arrhythmia.mat")
    assert (table.X.shape, table.y.sum()) == ((452, 274), 66)


def test_a_temperature_called_t_is_a_feature_and_a_time_called_t_is_not(tmp_path):
    path = tmp_path / "air.csv"
    path.write_text("t,T,NO\n0,21.5,7\n5,20.1,3\n10,60,9\n15,20.7,4\n", encoding="utf-8")
    assert read_measurements(path).columns == ["T", "NO"]


def test_two_common_classes_are_not_taken_for_labels_and_labels_can_be_switched_off(tmp_path):
    path = tmp_path / "classes.csv"
    rows = "".join(f"{i * 7 % 11}.5,{'AC'[i % 5 < 2]},{int(i == 3)}\n" for i in range(20))
    path.write_text("load,Class,anomaly\n" + rows, encoding="utf-8")
    assert accept(read_measurements, path).y.sum() == 1
    assert read_measurements(path, label="Class").y.sum() == 8
    unlabelled = read_measurements(path, label=False)
    assert (unlabelled.y, unlabelled.columns) == (None, ["load"])
