import pytest

from ex8lib.readers import read_ratings
from tests.readers.asking import accept

EXPECTED = {("Ann", "Up"): 5, ("Ann", "Jaws"): 2, ("Bo", "Up"): 4, ("Cy", "Jaws"): 1}


@pytest.fixture
def read(tmp_path):
    def read(text, asks=False):
        (tmp_path / "a.csv").write_text(text.replace(" / ", "\n") + "\n", "utf-8")
        path = tmp_path / "a.csv"
        movies = accept(read_ratings, path) if asks else read_ratings(path)
        cells = zip(movies.ratings.user, movies.ratings.movie, movies.ratings.stars, strict=True)
        assert movies.genres == [()] * len(movies.titles)
        stars = {(movies.people[j], movies.titles[i]): value for j, i, value in cells}
        return stars, " ".join(movies.notes)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "Timestamp,Your name,Rate [Up],Rate [Jaws] / 1/2/25 9:00,Ann,5,2 / 1/2/25 9:01,Bo,4,Unseen"
        " / 1/2/25 9:02,Cy,,1",
        "id,Name,Up,Jaws / 1,Ann,5,2 / 2,Bo,4, / 3,Cy,,1",
        "Lfd,Wer,Up,Jaws / 1,Ann,5,2 / 2,Bo,4, / 3,Cy,,1",
        "Name,Age,Up,Jaws,Comments / Ann,19,5,2,Fun / Bo,21,4,, / Cy,19,,1,",
        "Email,What do we call you? (name),Up,Jaws / a@x,Ann,5,2 / b@x,Bo,4, / c@x,Cy,,1",
        "Name,Up,Jaws / Di,, / Ann,5,2 / Bo,4, / Cy,,1 / Average,4.5,1.5",
        "Name,Up,Jaws / Ann,5 - loved it,2 stars / Bo,4 (good), / Cy,,1 star",
        "Up,Jaws,Name / 5,2,Ann /  / Unseen,Unseen,Di / 4,,Bo / ,1,Cy",
        "Response ID,Name,Rate - Up,Rate – Jaws / R1,Ann,5,2 / R2,Bo,4, / R3,Cy,,1",
        "Name,Up,Jaws / Ann,5 Loved it,2 Poor / Bo,4, / Cy,,1",
        "IPAddress,ResponseId,Q1,Q2_1,Q2_2 / IP-Adresse,Antwort-ID,Du heißt,Note - Up,Note - Jaws"
        ' / {"ImportId":"ip"},{},{},{},{} / 192.0.2.1,R_a,Ann,5,2 / 192.0.2.2,R_b,Bo,4,'
        " / 192.0.2.3,R_c,Cy,,1",
        "Response ID,Page,Name,Rate [Up],Rate [Jaws] / 1,2,Ann,5,2 / 3,2,Bo,4, / 4,2,Cy,,1",
        "Name,Up,Jaws,Average / Ann,5,2,3.5 / Bo,4,,4 / Cy,,1,1",
        "Film,Ann,Bo,Cy / Up,5,4, / Jaws,2,,1",
        ",Ann,Bo,Cy / Up,5,4, / Jaws,2,,1",
        ",Up,Jaws / Ann,5,2 / Bo,4, / Cy,,1",
        "Gast,Up,Jaws / Ann,5,2 / Bo,4,0 = never played / Cy,,1",
        "id_film,id_user,nota / Up,Ann,5 / Jaws,Ann,2 / Up,Bo,4 / Jaws,Cy,1",
        "person,item,rating / Ann,Up,5 / Ann,Jaws,2 / Bo,Up,4 / Cy,Jaws,1",
        "RATING,movieId,Title,userId / 5,1,Up,Ann / 2,2,Jaws,Ann / 4,1,Up,Bo / 1,2,Jaws,Cy",
        "Ann,Up,5 / Ann,Jaws,2 / Bo,Up,4 / Cy,Jaws,1",
        "kto;co;ile / Ann;Up;5,0 / Ann;Jaws;2 / Bo;Up;4 / Cy;Jaws;1",
        "user,film,stars / Ann,Up,1 / ann ,Jaws,2 / Bo,UP,4 / Cy,Jaws,1 / Ann,Up,5 / Bo,Jaws,",
    ],
)
def test_every_layout_gives_the_same_ratings(read, text):
    assert read(text)[0] == EXPECTED


@pytest.mark.parametrize("corner", ["", "Gast"])
def test_rows_that_may_be_people_or_items_are_asked_about(read, corner):
    stars, _ = read(f"{corner},Tea,Gin / Ann,5,2 / Bo,4,", asks=True)
    assert stars == {("Ann", "Tea"): 5, ("Ann", "Gin"): 2, ("Bo", "Tea"): 4}


@pytest.mark.parametrize(
    "text",
    [
        "Name,Up,Jaws / Ann,Great,Great / Bo,4,2 / Cy,3,1 / Di,2,2",
        "Up,Jaws / Great,Great / 4,2 / 3,Great / 2,2 / 4,4",
    ],
)
def test_a_first_row_of_worded_answers_is_no_row_of_units(read, text):
    with pytest.raises(ValueError, match="'Great' stand for"):
        read(text)


def test_zero_and_negative_ratings_count(read):
    expected = {("Ann", "Up"): 0, ("Ann", "Jaws"): -2.5, ("Bo", "Jaws"): 0}
    assert read("Name,Up,Jaws / Ann,0,-2.5 / Bo,,0")[0] == expected
    assert read("user,item,rating / Ann,Up,0 / Ann,Jaws,-2.5 / Bo,Jaws,0")[0] == expected


def test_fours_and_fives_among_many_zeros_are_on_the_scale(read):
    stars, _ = read("Movie,Ann,Bo,Cy / Love,5,0,0 / Cars,0,?,4 / Swords,0,0,5")
    assert sorted(stars.values()) == [0, 0, 0, 0, 0, 4, 5, 5]


def test_a_few_people_may_rate_more_items_than_they_are(read):
    stars, _ = read("Name,Tea,YouTube,Gin / Ann,5,2,1 / Bo,4,,3")
    assert (len(stars), stars["Ann", "YouTube"]) == (5, 2)


def test_names_and_titles_stay_text(read):
    stars, _ = read("Name,300,1917,<b>$5</b> / 007,1,2,3 / NA,4,, / =1+1,,5,")
    assert list(stars) == [
        ("007", "300"),
        ("NA", "300"),
        ("007", "1917"),
        ("=1+1", "1917"),
        ("007", "<b>$5</b>"),
    ]
    assert read("user,item,rating / 007,1.10,3 / 7,1.1,4")[0] == {
        ("007", "1.10"): 3,
        ("7", "1.1"): 4,
    }


def test_films_named_like_other_columns_stay_films(read):
    titles = ["Your Name", "Time", "Date Night", "Source Code", "Dr. No", "The Score", "Up"]
    stars, _ = read(f"Student,{','.join(titles)} / Ann,1,2,3,4,5,1,5 / Bo,2,3,4,5,1,2,4")
    assert [title for name, title in stars if name == "Ann"] == titles


def test_a_survey_may_have_ids_or_nothing_for_names(read):
    assert read("Student ID,Up,Jaws / 71,5,2 / 12,4,")[0] == {
        ("71", "Up"): 5,
        ("12", "Up"): 4,
        ("71", "Jaws"): 2,
    }
    stars, _ = read("Up,Jaws,id / 5,2,071 / 4,, / 3,,12")
    assert list(stars)[:3] == [("071", "Up"), ("Row 3", "Up"), ("12", "Up")]
    stars, _ = read("Up,Jaws,Heat / 5,2,1 / 5,3,1 / 4,2,2 / 5,1,3")
    assert (len(stars), stars["Row 3", "Jaws"]) == (12, 3)


def test_movielens_without_a_header(read):
    stars, _ = read("9\t24\t3\t881250949 / 18\t30\t4\t891717742 / 22\t37\t1\t878887116")
    assert stars == {("9", "24"): 3, ("18", "30"): 4, ("22", "37"): 1}


def test_what_is_left_out_is_noted(read):
    stars, notes = read("Name,Up,Jaws,Heat / Ann,5,meh, / Ann,4,1, / Bo,,,", asks=True)
    assert stars == {("Ann", "Up"): 5, ("Ann (2)", "Up"): 4, ("Ann (2)", "Jaws"): 1}
    for words in ["not used: 'Heat'", "not rated: 'meh'", "left out: 4", "numbered: 'Ann'"]:
        assert words in notes
    _, notes = read("user,item,rating / A,Up,1 / A,Up,2 / ,Up,3 / B,Up,not seen")
    assert "an item were left out: 4, 5." in notes
    assert "same pair: 2." in notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Up,Jaws / Ann,good,bad / Bo,bad,good", "Which number"),
        ("user,item,rating / Ann,Up,good", "Which number"),
        ("Date,Name,Year,Rating / 2024-01-01,Up,2009,4 / 2024-01-01,Heat,1995,3", "who rated what"),
        ("title,stars / Up (2009),4 / Heat (1995),3", "who rated what"),
    ],
)
def test_other_tables_are_refused(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_other_numeric_questions_and_a_typing_slip_are_left_out(tmp_path):
    path = tmp_path / "survey.csv"
    header = "Name,Grade,Total points,How many films a month?,R [Heat],R [Up],R [Jaws]\n"
    rows = [
        f"P{j},2,{j % 4},{j % 7},{j % 5 + 1},{j % 3 + 1},{55 if j == 4 else 4}\n" for j in range(20)
    ]
    path.write_text(header + "".join(rows), encoding="utf-8")
    group = read_ratings(path)
    assert group.titles == ["Heat", "Up", "Jaws"]
    assert (len(group.ratings), group.ratings.stars.max()) == (59, 5)
    assert "55 for R [Jaws] in row 6" in " ".join(group.notes)


def test_one_harsh_rating_among_kind_ones_is_no_slip(read):
    rows = " / ".join(f"P{j},{8 + j % 3},{1 if j == 0 else 9}" for j in range(40))
    stars, _ = read(f"Name,Heat,Up / {rows}")
    assert stars["P0", "Up"] == 1
