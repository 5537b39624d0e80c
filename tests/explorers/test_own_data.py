"""The three tools of lesson 09, from a file to what is shown and what is saved."""

import csv
import zipfile

import numpy as np
import openpyxl
import pytest

from ex8lib import explorers

NASTY = "<b>$5 & $x_$</b>"


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def save(desk, path):
    desk.target.value = str(path)
    desk.save_button.click()
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_my_films_says_what_matched_and_why_each_film_is_listed(movies, tmp_path):
    text = "Name,Year,Rating\nAlien,1979,5\nThe Terminator,1984,5\n<i>New</i>,2022,4\n"
    desk = explorers.my_films(movies, write(tmp_path / "mes films é.csv", text))
    for phrase in "matched 2 of 3", "ends in 2016", "Not matched: &#x27;&lt;i&gt;New":
        assert phrase in desk.notes.value + desk.extras.html
    _, *rows = save(desk, tmp_path / "list.csv")
    assert len(rows) == 10
    assert "Alien (1979)" not in [row[1] for row in rows]
    assert all("Alien" in row[3] or "Terminator" in row[3] for row in rows)


def test_a_file_with_no_match_is_an_error_and_the_last_result_stays(movies, tmp_path):
    desk = explorers.my_films(movies)
    before = desk.explorer
    desk.path.value = str(write(tmp_path / "new.csv", "Name,Year,Rating\nThe Batman,2022,4\n"))
    desk.open_button.click()
    assert "No title in new.csv" in desk.status.value
    assert desk.explorer is before


def test_names_stay_text_in_the_page_and_in_the_saved_file(tmp_path):
    text = f"Name,Heat,{NASTY},Up\n=1+1,5,,1\nB,1,4,\nC,,2,5\n"
    desk = explorers.our_class(write(tmp_path / "survey.csv", text))
    assert "&lt;b&gt;$5 &amp; $x_$" in desk.explorer.text.value
    rows = save(desk, tmp_path / "lists.csv")
    assert [row[:3] for row in rows[1:]] == [
        ["'=1+1", "1", NASTY],
        ["B", "1", "Up"],
        ["C", "1", "Heat"],
    ]


def test_saving_asks_before_it_replaces_a_file(tmp_path):
    desk, precious = explorers.our_class(), write(tmp_path / "precious.csv", "mine")
    assert save(desk, precious) == [["mine"]]
    assert "already exists" in desk.status.value
    assert desk.replace_button.layout.display is None
    desk.replace_button.click()
    assert "Student 25" in precious.read_text(encoding="utf-8")
    assert desk.replace_button.layout.display == "none"


def test_a_double_click_on_save_is_no_error(tmp_path):
    desk = explorers.our_class()
    assert save(desk, tmp_path / "lists.csv") == save(desk, tmp_path / "lists.csv")
    assert (desk.failure, desk.replace_button.layout.display) == (None, "none")


@pytest.fixture
def readings(tmp_path):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 2)).round(3), np.zeros(200, int)
    X[10:16, 1], y[10:16] = 9 + np.arange(6), 1
    rows = (
        f"unit-{i},{a},{b},7,{label}" for i, ((a, b), label) in enumerate(zip(X, y, strict=True))
    )
    return write(tmp_path / "readings.csv", "\n".join([f"id,load,{NASTY},flat,label", *rows]))


@pytest.mark.filterwarnings("error")
def test_labels_choose_epsilon_and_the_table_names_row_and_feature(readings, tmp_path):
    desk = explorers.my_measurements(readings)
    assert "Caught 6 of 6" in desk.explorer.text.value
    header, *rows = save(desk, tmp_path / "odd.csv")
    assert (header[0], header[3:]) == ("Row", ["id", "load", NASTY, "flat", "label"])
    assert sorted((row[0], row[3]) for row in rows) == [
        (f"{i + 2}", f"unit-{i}") for i in range(10, 16)
    ]
    assert all(row[2].startswith(f"{NASTY} high") and row[6:] == ["7", "1"] for row in rows)


def test_saved_rows_keep_the_files_cells_but_not_its_addresses(tmp_path):
    rows = [
        f"00{i % 3},p{i}@x.example,{i * 7 % 10},{50 if i == 21 else i % 4}.5" for i in range(40)
    ]
    text = "\n".join(["A title", "machine id,owner,load,heat", ",,,", "7,,,1", *rows])
    desk = explorers.my_measurements(write(tmp_path / "a.csv", text))
    assert "26 · 000" in desk.explorer.text.value
    header, row = save(desk, tmp_path / "odd.csv")
    assert header[3:] == ["machine id", "load", "heat"]
    assert (row[0], row[3:]) == ("26", ["000", "7", "50.5"])


def test_the_example_behaves_as_lesson_09_says():
    desk = explorers.my_measurements()
    assert desk.explorer.panel[0] == "3 of 288 rows flagged (1.0%)"
    for model, found in ("diagonal", False), ("full", True), ("neighbours", True):
        desk.explorer.set(model=model)
        assert ("08:05" in desk.explorer.text.value) == found
    desk.roles_button.click()
    desk.form.change("Role of Cooling (kW)", "ignore")
    desk.confirm_button.click()
    assert "08:05" not in desk.explorer.text.value


def test_other_columns_keep_the_model_and_epsilon(readings):
    desk = explorers.my_measurements(readings)
    desk.explorer.set(model="full", count=3)
    desk.roles_button.click()
    desk.form.change("Role of flat", "ignore")
    desk.confirm_button.click()
    assert desk.table.columns == ["load", NASTY]
    assert (desk.explorer.values["model"], desk.explorer.values["count"]) == ("full", 3)


def test_an_upload_is_put_together_from_its_pieces(readings):
    desk, content = explorers.my_measurements(), readings.read_bytes()
    for start in range(0, len(content), 1000):
        piece = {"name": "C:\\fakepath\\up.csv", "size": len(content), "start": start}
        desk.upload.receive(None, piece, [content[start : start + 1000]])
    assert "up.csv: 200 rows" in desk.notes.value
    desk.upload.receive(None, {"name": "huge.csv", "size": 10**10, "start": 0}, [b"a"])
    assert "huge.csv is too large" in desk.status.value


def test_a_missing_file_is_reported_in_the_tool(tmp_path):
    desk = explorers.my_measurements(tmp_path / "nowhere.csv")
    assert "There is no file" in desk._repr_mimebundle_()[0]["text/html"]
    desk.save_button.click()
    assert "nothing to save" in desk.status.value


def test_equal_rows_are_not_flagged_and_no_flags_save_as_a_header(tmp_path):
    desk = explorers.my_measurements(write(tmp_path / "flat.csv", "a,b\n" + "1,2\n" * 20))
    assert desk.explorer.panel[0] == "0 of 20 rows flagged (0.0%)"
    assert len(save(desk, tmp_path / "none.csv")) == 1


def upload(desk, name, text):
    content = text.encode()
    desk.upload.receive(None, {"name": name, "size": len(content), "start": 0}, [content])


SURVEY = "Name,Heat,Up,Jaws\nAnn,5,2,1\nBo,4,,2\nCy,,1,5\n"


@pytest.mark.parametrize("uploaded", [False, True])
def test_the_open_file_is_never_replaced(tmp_path, uploaded):
    path = tmp_path / "survey.csv"
    path.write_bytes(SURVEY.encode())
    desk = explorers.our_class(None if uploaded else path)
    if uploaded:
        upload(desk, "survey.csv", SURVEY)
    save(desk, path)
    assert desk.failure
    assert desk.replace_button.layout.display == "none"
    desk.replace_button.click()
    assert path.read_bytes() == SURVEY.encode()


@pytest.mark.parametrize("text", [SURVEY, "%PDF"])
def test_the_offer_to_replace_is_withdrawn_by_an_upload(tmp_path, text):
    desk = explorers.our_class()
    save(desk, write(tmp_path / "precious.csv", "mine"))
    upload(desk, "survey.csv", text)
    assert desk.replace_button.layout.display == "none"


def test_a_workbook_is_saved_and_says_who_rated_everything(tmp_path):
    desk = explorers.our_class(write(tmp_path / "survey.csv", SURVEY))
    desk.target.value = str(tmp_path / "lists.xlsx")
    desk.save_button.click()
    _, ann, bo, _ = openpyxl.load_workbook(tmp_path / "lists.xlsx").active.values
    assert (ann[0], ann[2], ann[4]) == ("Ann", "(has rated everything)", 2)
    assert (bo[:3], type(bo[3]), bo[4]) == (("Bo", 1, "Up"), float, 3)


def test_a_file_for_another_tool_raises_a_question_and_the_last_result_stays(movies):
    films = "Date,Name,Year,Letterboxd URI,Rating\n2024-01-01,Up,2009,,4\n2024-01-02,Heat,1995,,3\n"
    readings = "host,cpu,heat\na,0.31,60.2\nb,0.27,61.7\nc,0.44,59.9\n"
    for desk, texts in [
        (explorers.our_class(), [films, readings]),
        (explorers.my_measurements(), [SURVEY, films]),
        (explorers.my_films(movies), [SURVEY, readings]),
    ]:
        before = desk.explorer, desk.notes.value
        for text in texts:
            upload(desk, "other.csv", text)
            assert "?" in desk.questions.value
            assert (desk.editor.layout.display, desk.explorer, desk.notes.value) == (None, *before)
        desk.cancel_button.click()
        assert desk.editor.layout.display == "none"


def test_noise_is_not_shown_as_taste(tmp_path):
    Y = np.random.default_rng(0).integers(1, 6, (25, 20))
    rows = [f"P{j}," + ",".join(map(str, row)) for j, row in enumerate(Y)]
    text = "\n".join(["Name," + ",".join(f"Item {i}" for i in range(20)), *rows])
    noise = explorers.our_class(write(tmp_path / "noise.csv", text)).explorer
    assert "than chance would" in noise.text.value
    assert list(noise.buttons) == ["Reset"]
    assert "Most like Die Hard" in explorers.our_class().explorer.text.value


def test_clicks_are_ranked_and_no_rating_is_predicted(tmp_path):
    pairs = [(j, i) for j in range(20) for i in range(8) if i % 2 == j % 2 and (j, i) != (0, 6)]
    text = "user,item\n" + "".join(f"P{j},Song {i}\n" for j, i in pairs)
    desk = explorers.our_class(write(tmp_path / "clicks.csv", text))
    assert "79 clicks on 8 items by 20 people" in desk.notes.value
    assert desk.explorer.panel[1].rows == [("Song 2", "10"), ("Song 4", "10"), ("Song 6", "9")]
    assert save(desk, tmp_path / "lists.csv")[1] == ["P0", "1", "Song 6", "", "2"]


def test_a_film_that_may_have_been_seen_is_not_recommended_and_can_be_picked(movies, tmp_path):
    liked = "Name,Year,Rating\nAlien,1979,5\nThe Terminator,1984,5\nPredator,1987,5\n"
    seen = {"Aliens (1986)", "Blade Runner (1982)", "Die Hard (1988)"}
    desk = explorers.my_films(movies, write(tmp_path / "a.csv", liked))
    assert seen <= {row[1] for row in desk.scene.rows}
    with zipfile.ZipFile(tmp_path / "letterboxd.zip", "w") as export:
        export.writestr("ratings.csv", liked + "Aliens,1986,\nBlade Runer,1982,4\n")
        export.writestr("watched.csv", "Name,Year\nDie Hard,1988\n")
    desk.open(tmp_path / "letterboxd.zip")
    assert not seen & {row[1] for row in desk.scene.rows}
    before = desk.scene.rows
    desk.extras.change("Film for Blade Runer (1982)", "Blade Runner (1982)")
    assert "matched 4 of 4" in desk.notes.value
    assert any("Blade Runner" in row[3] for row in desk.scene.rows)
    desk.extras.change("Film for Blade Runer (1982)", "none of these")
    assert desk.scene.rows == before
