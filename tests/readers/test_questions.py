"""Simulated files that a guess would misread. Each is read rightly, or raises a question."""

import numpy as np
import pandas as pd
import pytest

from ex8lib.readers import read_measurements, read_my_ratings, read_ratings
from tests.readers.asking import accept

rng = np.random.default_rng(1)
FILMS, NAMES = ["Heat", "Alien", "Shrek", "Frozen", "Titanic"], [f"P{j}" for j in range(24)]
STARS = pd.DataFrame(rng.integers(1, 6, (24, 5)), pd.Index(NAMES, name="Name"), FILMS)
SURVEY, FORM = STARS.reset_index(), STARS.rename(columns="Rate [{}]".format).reset_index()
LONG = STARS.stack().rename_axis(["user", "item"]).reset_index(name="rating")
EVERY_RATING = STARS.stack().to_dict()

READINGS = pd.DataFrame(rng.normal([50, 700], [3, 30], (60, 2)).round(1), columns=["cpu", "mem"])
Y, HOURS = (np.arange(60) % 15 == 3) * 1, pd.date_range("2026-03-01", periods=60, freq="h")


def csv(frame, **how):
    return frame.to_csv(**{"index": False, "lineterminator": "\n"} | how)


def worded(*words):
    return SURVEY.map(lambda cell: cell if cell in NAMES else words[cell - 1])


@pytest.fixture
def write(tmp_path):
    def write(content, encoding="utf-8"):
        text = content if isinstance(content, str) else csv(content)
        (tmp_path / "a.csv").write_bytes(text.encode(encoding))
        return tmp_path / "a.csv"

    return write


def ratings_of(group):
    cells = zip(group.ratings.user, group.ratings.movie, group.ratings.stars, strict=True)
    return {(group.people[j], group.titles[i]): stars for j, i, stars in cells}


SURE = {
    "an age": SURVEY.assign(Alter=rng.integers(18, 25, 24)),
    "a comment after a grid": FORM.assign(Remarks=[f"word{j}" for j in range(24)]),
    "worded ends": worded("1) Hated it", 2, 3, 4, "Excellent (5)"),
    "stars": worded(*("★" * k for k in range(1, 6))),
    "R": csv(STARS, index=True, index_label=False, sep=" ", quoting=2),
    "long, with an index": csv(LONG.set_axis(["wer", "was", "wie"], axis=1), index=True),
    "films down the side": csv(STARS.T.rename_axis("Name"), index=True),
    "long, with a slip": csv(LONG) + "P0,Heat,55\n",
}
DOUBTFUL = {
    "siblings": SURVEY.assign(Geschwister=np.arange(24) % 4),
    "no film, after films": SURVEY.assign(Mood=rng.integers(1, 6, 24)),
    "a constant": SURVEY.assign(Consent=1),
    "a row of means": csv(SURVEY) + ",".join(["Moyenne", *STARS.mean().round(2).astype(str)]),
    "means, and then more": csv(SURVEY)
    + ",".join(["Moyenne", *STARS.mean().round(2).astype(str)])
    + "\nMeilleur,5,5,5,5,5",
    "two columns of ratings": LONG.assign(score=rng.integers(1, 6, 120)),
    "a code for not seen": csv(SURVEY) + "P24,9,9,9,9,9\n",
}


@pytest.mark.parametrize("name", SURE | DOUBTFUL)
def test_ratings(write, name):
    path = write((SURE | DOUBTFUL)[name])
    group = read_ratings(path) if name in SURE else accept(read_ratings, path)
    assert ratings_of(group) == EVERY_RATING


@pytest.mark.parametrize(
    ("table", "keywords"),
    [
        (worded(*"edcba"), {"answers": dict(zip("edcba", range(1, 6), strict=True))}),
        (
            FORM.assign(**{"Q [a]": 2, "Q [b]": 3}),
            {"roles": {"Q [a]": "ignore", "Q [b]": "ignore"}},
        ),
    ],
)
def test_only_the_user_knows_the_order_of_words_and_what_a_second_grid_is(write, table, keywords):
    with pytest.raises(ValueError, match="more than one way"):
        read_ratings(write(table))
    assert ratings_of(read_ratings(write(table), **keywords)) == EVERY_RATING


@pytest.mark.parametrize(
    "names",
    [
        "Name,Song 1,Song 2,Song 3,Song 4,Mood",
        "Name,Tea,Gin,Rum,Cola,mood",
        "Mood,Name,Tea,Gin,Rum,Cola",
    ],
)
def test_a_column_that_lacks_what_the_items_share_is_asked_about(write, names):
    survey = SURVEY[[FILMS[0], "Name", *FILMS[1:]]] if names.startswith("Mood") else SURVEY
    group = accept(read_ratings, write(survey.set_axis(names.split(","), axis=1)))
    assert group.titles == [n for n in names.split(",") if n.lower() not in ("name", "mood")]


def test_the_only_question_that_everyone_answered_is_asked_about(write):
    drinks = STARS.set_axis(["Tea", "Gin", "Rum", "Cola", "Mood"], axis=1)
    drinks = drinks.mask(np.add.outer(range(24), range(5)) % 3 == 0).assign(Mood=drinks.Mood)
    assert "Mood" not in accept(read_ratings, write(drinks.reset_index())).titles


def test_a_film_that_nobody_likes_and_a_running_number_raise_no_question(write):
    assert read_ratings(write(SURVEY.assign(Titanic=np.arange(24) % 2 + 1))).titles == FILMS
    numbered = SURVEY.head(4).assign(Name=[1, 2, 3, 4]).rename(columns={"Name": "Nr"})
    assert read_ratings(write(numbered)).titles == FILMS


def test_a_tall_survey_under_an_unknown_heading_may_have_items_down_the_side(write):
    path = write(SURVEY.set_axis(["Dish", "Emma", "Paul", "Lucy", "Max", "Hugo"], axis=1))
    with pytest.raises(ValueError, match="'Dish' people, or items"):
        read_ratings(path)
    assert read_ratings(path, rows="items").titles == NAMES


def test_three_unfamiliar_names_are_taken_in_order_even_if_people_are_numbers(write):
    table = LONG.assign(user=LONG.user.str[1:]).set_axis(["kto", "co", "ile"], axis=1)
    assert read_ratings(write(table)).titles == FILMS


def test_one_persons_films_never_become_a_survey_of_one_item(write):
    with pytest.raises(ValueError, match="two or more columns"):
        accept(read_ratings, write("Name,Year,Rating\nUp,2009,4\nHeat,1995,3\nJaws,1975,5"))


@pytest.mark.parametrize(("odd", "normal"), [("x", ""), ("1", ""), ("", "ok")])
def test_gaps_beside_one_label_are_asked_about_and_can_be_the_other(write, odd, normal):
    table = accept(read_measurements, write(READINGS.assign(anomaly=np.where(Y, odd, normal))))
    assert table.y.tolist() == Y.tolist()


def test_unfamiliar_ids_after_an_index_are_not_taken_in_order_unasked(write):
    ids = {"co": pd.factorize(LONG.item)[0] + 100, "kto": LONG.index // 5, "ile": LONG.rating}
    path = write(csv(pd.DataFrame(ids), index=True))
    with pytest.raises(ValueError, match="who rated"):
        read_ratings(path)
    assert read_ratings(path, roles={"kto": "person"}).ratings.shape == (5, 24)


def test_three_items_on_one_scale_are_not_taken_for_a_long_table_unasked(write):
    path = write("a,b,c\n" + "".join(f"{j % 9 + 1},{j // 2 + 1},{j % 7 + 3}\n" for j in range(18)))
    with pytest.raises(ValueError, match="who rated"):
        read_ratings(path)
    assert read_ratings(path, rows="people").ratings.shape == (3, 18)


def test_a_worded_zero_and_a_price_are_not_taken_for_ratings_unasked(write):
    for table in (
        worded("0 - nie", 2, 3, 4, 5),
        LONG[["user", "item"]].assign(x=LONG.item.str.len()),
    ):
        with pytest.raises(ValueError, match="more than one way"):
            read_ratings(write(table))


def test_a_word_at_the_end_of_the_scale_is_not_taken_for_not_seen(write):
    path = write(worded(1, 2, 3, 4, "Loved it"))
    with pytest.raises(ValueError, match="'Loved it' stand for"):
        read_ratings(path, answers={0: None})
    assert ratings_of(read_ratings(path, answers={"Loved it": 5})) == EVERY_RATING


def test_addresses_across_the_top_are_people_and_stay_hidden(write):
    survey = SURVEY.set_axis(["Name", *(f"p{j}@x.example" for j in range(5))], axis=1)
    group = accept(read_ratings, write(survey))
    assert (group.titles, group.people[0]) == (NAMES, "Person 1")


def test_last_rows_that_start_with_not_seen_are_no_footer(write):
    path = write(csv(SURVEY[[*FILMS, "Name"]]) + "Not seen,1,2,3,4,Zoe\n")
    assert len(read_ratings(path).ratings) == 124


@pytest.mark.parametrize("extra", [{}, {"when": 1700000000}])
def test_people_and_items_with_no_rating_are_clicks(write, extra):
    group = read_ratings(write(LONG[["user", "item"]].assign(**extra)))
    assert ratings_of(group) == dict.fromkeys(EVERY_RATING, 1)


def test_large_play_counts_are_not_dropped_as_slips(write):
    path = write(LONG.assign(rating=[1] * 80 + [2] * 25 + [3] * 12 + [25, 60, 300]))
    with pytest.raises(ValueError, match="off the scale"):
        read_ratings(path)
    assert read_ratings(path, scale=(1, 300)).ratings.stars.max() == 300


@pytest.mark.parametrize(
    ("encoding", "names", "asks"),
    [
        ("cp1252", "Hélène François Zoë Loïc Jérôme Agnès", False),
        ("cp1252", "Søren Åse Bjørn João Begoña Weiß", False),
        ("cp1250", "Łukasz Małgorzata Paweł Żaneta Grażyna Michał", True),
        ("cp1251", "Иван Ольга Пётр Мария Сергей Анна", True),
        ("cp949", "김민수 박지영 이서준 최유진 정하은 강도윤", True),
        ("cp932", "たなか すずき サトウ 高橋 伊藤 わたなべ", True),
    ],
)
def test_code_pages(write, encoding, names, asks):
    path = write(SURVEY.head(6).assign(Name=names.split()), encoding)
    assert (accept(read_ratings, path) if asks else read_ratings(path)).people == names.split()


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", "张伟 王芳 李娜 刘洋 陈静 杨帆"),
        ("cp1250", "Miś Dzień Świra Józef Anna Paweł"),
        ("cp1253", "Νίκος Μαρία Ελένη Γιώργος Άννα Κώστας"),
        ("cp1254", "Ayşe Çağla Gökhan Barış Işıl Doğan"),
    ],
)
def test_letters_that_may_be_wrong_are_asked_about(write, encoding, names):
    path = write(SURVEY.head(6).assign(Name=names.split()), encoding)
    with pytest.raises(ValueError, match="Are these letters right"):
        read_ratings(path)
    assert read_ratings(path, encoding=encoding).people == names.split()


@pytest.mark.parametrize(
    ("encoding", "header", "names"),
    [
        ("gbk", "姓名 霸王别姬 活着 千与千寻 英雄 泰坦尼克号", "张伟 王芳 李娜 刘洋 陈静 杨帆"),
        ("cp1251", "Имя Брат Сталкер Солярис Зеркало Мимино", "Иван Ольга Пётр Мария Сергей Анна"),
        ("cp1253", "Όνομα Ζορμπάς Στέλλα Αστακός Άλπεις Τοπίο", "Νίκος Μαρία Ελένη Άννα Ζωή Πάνος"),
    ],
)
def test_another_script_is_known_by_its_header(write, encoding, header, names):
    survey = SURVEY.head(6).assign(Name=names.split()).set_axis(header.split(), axis=1)
    assert read_ratings(write(survey, encoding)).people == names.split()


PLAIN = {
    "an index twice over": csv(READINGS.set_axis(np.arange(60) % 30), index=True),
    "comments": "# run 3 of the rig\n# cpu mem\n" + csv(READINGS, header=False, sep=" "),
    "a footnote": csv(READINGS.set_axis(HOURS), index=True) + "Source: the rig",
    "units after a gap": csv(READINGS).replace("\n", "\n\nper cent,MB\n", 1),
    "Unix times, last": READINGS.assign(wann=1700000000 + 60 * np.arange(60)),
}
UNSURE = {
    "tickets": READINGS.assign(ticket=np.arange(60) ** 2),
    "a spreadsheet's dates": READINGS.assign(Datum=(46000 + np.arange(60) / 24).round(5)),
    "sums with no name": csv(READINGS) + ",".join(READINGS.sum().round(1).astype(str)),
    "a description": csv(READINGS.set_axis(HOURS), index=True)
    + csv(READINGS.describe(), index=True, header=False),
    "rounded sums with no time": csv(READINGS.set_axis(HOURS), index=True)
    + ",".join(["", *(READINGS.sum() + 0.004).astype(str)]),
    "words below the times": csv(READINGS.set_axis(HOURS), index=True)
    + "Máximo,58,790\nMínimo,4,6",
    "rare ones in the middle": READINGS.assign(kaputt=Y)[["cpu", "kaputt", "mem"]],
    "postcodes": READINGS.assign(PLZ=rng.choice([10115, 20095, 50667, 80331], 60)),
    "leading zeros": READINGS.assign(CAP=[f"{k:05}" for k in rng.integers(100, 30000, 60)]),
    "severity": READINGS.assign(label=Y, severity=Y * np.arange(60)),
    "the opposite": READINGS.assign(label=Y, healthy=1 - Y),
    "a detector's score": READINGS.assign(label=Y, anomaly_score=Y + rng.random(60)),
}


@pytest.mark.parametrize("name", PLAIN | UNSURE)
def test_measurements(write, name):
    path = write((PLAIN | UNSURE)[name])
    table = read_measurements(path) if name in PLAIN else accept(read_measurements, path)
    assert (table.columns, table.X.tolist()) == (["cpu", "mem"], READINGS.to_numpy().tolist())


@pytest.mark.parametrize(
    "spelling", ["%d.%m.%Y %H:%M", "%d %b %Y %H:%M", "%Y/%m/%d %H:%M:%S", "%Y-%m-%dT%H:%M:%SZ"]
)
def test_times_are_parsed_for_the_timeline(write, spelling):
    times = read_measurements(write(READINGS.assign(t=HOURS.strftime(spelling)))).times
    assert (times == HOURS.to_numpy()).all()


@pytest.mark.parametrize(
    "spelling", ["%d/%m/%Y", "%m/%d/%Y", "%m/%d/%Y %I:%M:%S %p", "%d-%m-%Y %H:%M"]
)
def test_one_row_may_settle_the_order_of_day_and_month(write, spelling):
    days = pd.date_range("2026-03-02 13:00", periods=60)
    table = READINGS.assign(t=days.strftime(spelling))
    assert (read_measurements(write(table)).times.astype("M8[D]") == days.normalize()).all()
    assert read_measurements(write(table.head(11))).times is None


def test_a_table_with_no_header_keeps_its_first_column(write):
    path = write(csv(READINGS.assign(cpu=rng.permutation(999)[:60]), header=False))
    assert read_measurements(path).X.shape == (60, 2)


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("Titre;Année;Note\nHeat;1995;4\nAladdin;2019;5", False),
        ("Titre;Année;Note\nHeat;1.995;4,0\nAladdin;2.019;5", False),
        ("Title,Release Date,Rating\nHeat,1995-12-15,4\nAladdin,2019-05-24,5", False),
        ("Title,Year,Average Rating,Rating\nHeat,1995,3,4\nAladdin,2019,4,5", False),
        ("Title,Year,Rating\nHeat,1995,8/10\nAladdin,2019,3/10", False),
        ("Title,Year,Score\nHeat,1995,80\nAladdin,2019,70", True),
        ("Title,Year,Rating,Mine\nHeat,1995,3.71,4\nAladdin,2019,3.2,5", True),
        ("Title,Year,Released,Rating\nHeat,2024,1995,4\nAladdin,2024,2019,5", True),
        ("Heat,1995,4\nAladdin,2019,5", True),
    ],
)
def test_one_persons_films(write, movies, text, asks):
    arguments = write(text), movies
    mine = accept(read_my_ratings, *arguments) if asks else read_my_ratings(*arguments)
    assert (mine.stars, mine.unmatched) == ({movies.index("Heat (1995)"): 4}, ["Aladdin (2019)"])


def test_a_movielens_id_tells_namesakes_apart_but_never_outranks_the_title(write, movies):
    hamlet = movies.index("Hamlet (1996)")
    text = f"movie_id,rating,title\n{movies.ids[hamlet]},4,Hamlet\n1,3,Jaws (1975)"
    assert read_my_ratings(write(text), movies).stars == {hamlet: 4, movies.index("Jaws (1975)"): 3}
