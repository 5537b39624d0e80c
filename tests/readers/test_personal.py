import pytest

from ex8lib.readers import read_my_ratings, save_rating


@pytest.fixture
def read(tmp_path, movies):
    def read(*lines):
        (tmp_path / "a.csv").write_text("\n".join(lines), "utf-8")
        mine = read_my_ratings(tmp_path / "a.csv", movies)
        stars = {movies.titles[film]: value for film, value in mine.stars.items()}
        return stars, mine.unmatched, " ".join(mine.notes)

    return read


def test_letterboxd(read):
    stars, unmatched, notes = read(
        "Date,Name,Year,Letterboxd URI,Rating",
        "2025-03-01,300,2006,,0.5",
        "2025-03-01,Fargo,1996,,2",
        "2025-03-02,Jaws,1975,,",
        "2025-03-03,Dune,2021,,5",
        "2025-03-03,Akira,,,5",
        "2025-03-04,Fargo,1996,,4.5",
    )
    assert stars == {"300 (2007)": 0.5, "Fargo (1996)": 4.5}
    assert unmatched == ["Dune (2021)", "Akira"]
    assert "left out: 'Jaws (1975)'" in notes
    assert "later row counts: 'Fargo (1996)'" in notes


def test_imdb_is_halved_even_if_all_ratings_are_low(read):
    stars, unmatched, _ = read(
        "Const,Your Rating,Title,Original Title,Title Type,IMDb Rating,Year",
        "tt1,5,Der weiße Hai,Jaws,Film,8.1,1975",
        "tt2,1,Up,,Movie,8.3,2009",
        "tt3,4,Spider-Man 2,Spider-Man 2,Video Game,8.0,2004",
    )
    assert stars == {"Jaws (1975)": 2.5, "Up (2009)": 0.5}
    assert unmatched == ["Spider-Man 2 (2004)"]


def test_movielens_goes_by_title_and_not_by_id(read):
    lines = ["movie_id,average_rating,rating,title", '1,4.1,3.5,"Sting, The (1973)"']
    assert read(*lines) == ({"The Sting (1973)": 3.5}, [], "Your ratings were read from: 'rating'.")


def test_a_list_without_years_says_what_it_assumed(read):
    stars, unmatched, notes = read("FILM;STARS", "casablanca;4,5", "Hamlet;3")
    assert (stars, unmatched) == ({"Casablanca (1942)": 4.5}, ["Hamlet"])
    assert "taken to be: 'Casablanca (1942)'" in notes


def test_saved_ratings_read_back(tmp_path, movies):
    titles = ["Hamlet (2000)", "Untitled film 108548", "Heat (1995)"]
    for title in [*titles, "=Not a film"]:
        save_rating(tmp_path / "saved.csv", title, 4)
    mine = read_my_ratings(tmp_path / "saved.csv", movies)
    assert mine.stars == {movies.index(title): 4 for title in titles}
    assert mine.unmatched == ["=Not a film"]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["Name,Year", "Up,2009"], "one of ratings"),
        (["Title,IMDb Rating", "Up,8.3"], "your own ratings in 'IMDb Rating'"),
        (["Name,Year,Rating", "Up,2009,"], "has a rating in"),
        (["Name,Year,Rating", "Up,2009,4", "Jaws,1975,8"], "go up to 8"),
        (["Name,Year,Rating", "Up,2009,04. Mai"], "'04. Mai' stand for"),
    ],
)
def test_unusable_exports_are_explained(read, lines, cause):
    with pytest.raises(ValueError, match=cause):
        read(*lines)
