"""Files in the layouts that users bring, from the folder that EX8LIB_INPUTS names."""

import os
from functools import partial
from pathlib import Path

import pytest

from ex8lib import explorers
from ex8lib.readers import read_measurements, read_my_ratings, read_ratings
from tests.readers.asking import accept

FILMS = ["Heat", "Alien", "Shrek", "Frozen", "Titanic"]

LIKERT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


def read_group(path, **keywords):
    if path.name == "likert.csv":
        keywords["answers"] = {word: k for k, word in enumerate(LIKERT, 1)}
    return read_ratings(path, **keywords)


@pytest.fixture(scope="module")
def inputs():
    if not os.environ.get("EX8LIB_INPUTS"):
        pytest.skip("the sample files are missing: set EX8LIB_INPUTS to their folder")
    return Path(os.environ["EX8LIB_INPUTS"])


@pytest.mark.parametrize(
    ("name", "shape", "count", "asks"),
    [
        ("class_survey.csv", (4, 3), 8, False),
        ("ratings_long.csv", (2, 3), 4, False),
        ("survey_email.csv", (5, 10), 35, False),
        ("gbk.csv", (5, 24), 120, False),
        ("ends_space.csv", (5, 24), 120, False),
        ("zero_unseen.csv", (5, 24), 98, False),
        ("r_table.txt", (5, 24), 120, False),
        ("double_colon.dat", (3, 3), 5, False),
        ("formatted_far.xlsx", (3, 25), 75, False),
        ("qualtrics.csv", (5, 24), 120, False),
        ("long_zh_ids.csv", (5, 24), 90, False),
        ("long_plays_idx.csv", (5, 24), 90, False),
        ("long_55.csv", (5, 24), 89, False),
        ("minus99.csv", (5, 24), 118, False),
        ("extra_q.csv", (5, 24), 120, True),
        ("transposed_blank.csv", (5, 24), 120, False),
        ("likert.csv", (5, 24), 120, False),
    ],
)
def test_a_groups_ratings(inputs, name, shape, count, asks):
    group = accept(read_ratings, inputs / name) if asks else read_group(inputs / name)
    assert (group.ratings.shape, len(group.ratings)) == (shape, count)
    assert 1 <= group.ratings.stars.min() <= group.ratings.stars.max() == 5
    assert "@" not in " ".join([*group.people, *group.notes])
    if name == "gbk.csv":
        assert all("一" <= text[0] <= "鿿" for text in group.titles + group.people)
    elif shape == (5, 24) and "ids" not in name:
        assert (sorted(group.titles), group.people[0]) == (sorted(FILMS), "PupilA")
    if count == 120:
        assert list(group.ratings.of(0).values()) == [5, 4, 3, 2, 2]


@pytest.mark.parametrize(
    ("name", "rows", "columns", "asks"),
    [
        ("grafana_raw.csv", 4, "cpu,iowait,irq", False),
        ("cloudwatch.csv", 3, "Average,Maximum", False),
        ("m_r_row_names.csv", 4, "heat,noise", False),
        ("m_savetxt.txt", 60, "cpu,mem", False),
        ("m_filtered_idx.csv", 60, "cpu,mem", False),
        ("m_resp_time.csv", 60, "cpu,mem,Response time,Time (ms),Elapsed (s),Duration", False),
        ("m_code_text.csv", 60, "cpu,mem", False),
        ("m_machine.csv", 500, "temp,vibration,rpm", False),
        ("m_host.csv", 500, "temp,vibration,rpm", False),
        ("m_class_ab.csv", 60, "cpu,mem", False),
        ("m_footer.csv", 60, "cpu,mem", True),
        ("m_label_leak.csv", 40, "heat,speed", True),
        ("m_de_late.csv", 260, "Temp,Bytes", True),
    ],
)
def test_measurements(inputs, name, rows, columns, asks):
    table = accept(read_measurements, inputs / name) if asks else read_measurements(inputs / name)
    assert (len(table.X), table.columns) == (rows, columns.split(","))
    assert name != "m_class_ab.csv" or table.y.sum() == 4
    assert name != "m_de_late.csv" or table.X[-1, 1] == 1234


def test_formatted_units_are_refused(inputs):
    with pytest.raises(ValueError, match=r"'recv eth0' has units.*unformatted"):
        read_measurements(inputs / "grafana_units.csv")


@pytest.mark.parametrize(
    ("name", "stars", "asks"),
    [
        ("letterboxd.csv", [4.5, 5, 4, 5, 4.5, 4], False),
        ("imdb.csv", [4.5, 3.5, 2], False),
        ("movielens_personal.csv", [4.5, 3], False),
        ("p_british.csv", 15, False),
        ("p_ghibli.csv", 11, False),
        ("p_jahr.csv", [4.5], False),
        ("p_both.csv", [1, 2], False),
        ("p_out_of_ten.csv", [5, 3.5], True),
    ],
)
def test_one_persons_films(inputs, movies, name, stars, asks):
    arguments = inputs / name, movies
    mine = accept(read_my_ratings, *arguments) if asks else read_my_ratings(*arguments)
    assert stars in (len(mine.stars), list(mine.stars.values()))


@pytest.mark.slow
def test_every_sample_reaches_the_same_result_with_the_mouse_in_its_tool(inputs, movies):
    films, readings = explorers.my_films(movies), explorers.my_measurements()
    group = explorers.our_class()
    tools = {
        ("p_", "letterboxd", "imdb", "movielens"): (films, partial(read_my_ratings, movies=movies)),
        ("m_", "grafana_raw", "cloudwatch"): (readings, read_measurements),
        ("",): (group, read_group),
    }
    for path in sorted({*inputs.iterdir()} - {inputs / "README.md", inputs / "grafana_units.csv"}):
        desk, read = next(tools[starts] for starts in tools if path.name.startswith(starts))
        desk.open(path)
        words = LIKERT if path.name == "likert.csv" else []
        expected = accept(read, path) if desk.draft and not words else read(path)
        for k, word in enumerate(words, 1):
            desk.form.change(f"“{word}” is", str(k))
        if not desk.draft:
            desk.roles_button.click()
        assert "school.example" not in desk.form.html
        desk.confirm_button.click()
        assert (desk.failure, desk.shown.path) == (None, path)
        if desk is films:
            assert desk.mine.stars == expected.stars
        elif desk is readings:
            assert desk.table.X.tolist() == expected.X.tolist()
        else:
            assert desk.group.ratings.stars.tolist() == expected.ratings.stars.tolist()
