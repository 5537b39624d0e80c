from dataclasses import replace

import pytest

from ex8lib.data import load_movies
from ex8lib.data.titles import article_first, fold, split_names, split_year
from ex8lib.readers.titles import likely_films, match_title, search_titles


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("AMÉLIE", "Amelie ("),
        ("story toy", "Toy Story (1995)"),
        ("shawsh", "The Shawshank Redemption"),
        ("schindlers", "Schindler's List"),
        ("wall-e", "WALL·E"),
        ("walle", "WALL·E"),
        ("spiderman", "Spider-Man (2002)"),
        ("up", "Up (2009)"),
        ("her", "Her (2013)"),
        ("aliens", "Aliens (1986)"),
        ("batman 1966", "Batman (1966)"),
        ("das boot", "Boot, Das"),
        ("godfather 2", "The Godfather: Part II "),
        ("rocky 2", "Rocky II "),
        ("rocky 1", "Rocky (1976)"),
        ("star wars 4", "Star Wars: Episode IV"),
        ("e.t.", "E.T. the"),
        ("the titanic", "Titanic (1997)"),
        ("titanic (1953)", "Titanic (1953)"),
        ("three colours blue", "Three Colors: Blue"),
        ("oceans 11", "Ocean's Eleven (2001)"),
    ],
)
def test_search_puts_the_meant_film_first(movies, query, first):
    assert movies.titles[search_titles(movies, query)[0]].startswith(first)


@pytest.mark.parametrize("title", ["Mission: Impossible (1996)", "Pearl Harbor (2001)"])
def test_a_film_stays_among_the_results_at_every_keystroke(movies, title):
    for k in range(len(title) + 1):
        assert movies.index(title) in search_titles(movies, title[:k], n=10_000), title[:k]


def test_an_empty_search_gives_the_most_rated(movies):
    counts = movies.ratings.counts
    assert counts[search_titles(movies, " ", n=5)].tolist() == sorted(counts)[::-1][:5]


def test_search_offers_one_of_two_twins_and_nothing_for_nonsense(movies):
    assert search_titles(movies, "hamlet 2000") == [movies.index("Hamlet (2000)")]
    assert search_titles(movies, "zzqx (") == []


@pytest.mark.parametrize(
    ("title", "year", "start"),
    [
        ("Matrix, The", 1999, "The Matrix (1999)"),
        ("Les Misérables", 1998, "Misérables, Les (1998)"),
        ("Le Fabuleux Destin d’Amélie Poulain", 2001, "Amelie ("),
        ("Se7en", 1995, "Seven ("),
        ("Star Wars", 1977, "Star Wars: Episode IV"),
        ("Return of the Jedi", 1983, "Star Wars: Episode VI "),
        ("Star Wars: The Force Awakens", 2015, "Star Wars: Episode VII"),
        ("The Godfather Part 2", 1974, "The Godfather: Part II "),
        ("Fast and Furious", 2009, "Fast & Furious ("),
        ("300", 2006, "300 (2007)"),
        ("The Hunger Games", 2013, "The Hunger Games (2012)"),
        ("Evangelion: 2.0 You Can (Not) Advance", 2009, "Evangelion: 2.0"),
        ("Kill Bill: Volume 2", 2004, "Kill Bill: Vol. 2"),
        ("heat (1995)", None, "Heat (1995)"),
        ("Pulp Fiction", None, "Pulp Fiction"),
        ("Heat 1995", None, "Heat (1995)"),
        ("shawshank redemption", None, "The Shawshank"),
        ("Terminator 2", None, "Terminator 2: "),
        ("Life of Brian", 1979, "Monty Python's Life"),
        ("Meaning of Life, The", 1983, "Monty Python's The Meaning"),
        ("Marvel's The Avengers", 2012, "The Avengers (2012)"),
        ("Castle in the Sky", 1986, "Laputa"),
        ("The Wrong Trousers", 1993, "Wallace & Gromit: The Wrong"),
        ("The Curse of the Were-Rabbit", 2005, "Wallace & Gromit in The Curse"),
        ("A Grand Day Out", 1989, "A Grand Day Out with"),
        ("Dr. Strangelove", 1964, "Dr. Strangelove or"),
        ("My Neighbour Totoro", 1988, "My Neighbor"),
        ("Analyse This", 1999, "Analyze This"),
        ("Mulholland Dr.", 2001, "Mulholland Drive"),
        ("Ice Age: The Meltdown", 2006, "Ice Age 2"),
        ("Mad Max 2: The Road Warrior", 1981, "The Road Warrior"),
        ("Kill Bill (Vol. 2)", 2004, "Kill Bill: Vol. 2"),
        ("Donnie Darko: The Director's Cut", 2001, "Donnie Darko"),
    ],
)
def test_other_sites_titles_match(movies, title, year, start):
    assert movies.titles[match_title(movies, title, year)].startswith(start)


@pytest.mark.parametrize(
    ("title", "year"),
    [
        ("Aladdin", 2019),
        ("The Batman", 2022),
        ("Toy Story 4", 2019),
        ("Ghostbusters", 2017),
        ("Shrek 3", 2004),
        ("Kill Bill: Vol. 3", 2004),
        ("Inception: The Cobol Job", 2010),
        ("Hamlet", None),
        ("???", 1999),
        ("Nine", 2009),
        ("Assassin's Creed", 2015),
        ("Bone", 2010),
        ("Boys, Les", 1997),
        ("Babylon 5", 1998),
        ("The Suicide Squad", None),
        ("Wonder Woman", None),
        ("Dune: Part One", None),
        ("Transformers One", None),
        ("Aladdin (remake)", None),
    ],
)
def test_remakes_sequels_and_doubtful_titles_do_not_match(movies, title, year):
    assert match_title(movies, title, year) is None


def test_every_catalogue_title_finds_itself(movies):
    found = [movies.titles[match_title(movies, title)] for title in movies.titles]
    assert found == movies.titles


def test_titles_as_people_type_them_never_match_another_film(movies):
    right = 0
    for title in movies.titles[::3]:
        name, year = split_year(title)
        typed = fold(article_first(split_names(name)[0])).removeprefix("the ")
        film = match_title(movies, typed, year)
        assert film is None or movies.titles[film] == title
        right += film is not None
    assert right > 0.99 * len(movies.titles[::3])


def test_a_film_taken_out_of_the_catalogue_is_not_taken_for_its_sequel_or_spin_off(movies):
    out = {title for title in movies.titles if ":" not in title and len(title) % 2}
    rest = replace(movies, titles=["?" if title in out else title for title in movies.titles])
    wrong = {title: film for title in out if (film := match_title(rest, title)) is not None}
    for title, film in wrong.items():  # only a namesake within a year can pass for it
        assert fold(split_year(title)[0]) == fold(split_year(rest.titles[film])[0])
    assert len(wrong) < len(out) / 1000


@pytest.mark.parametrize(
    ("title", "year", "first"),
    [
        ("The Shawshenk Redemtion", None, "The Shawshank"),
        ("Fearless", 2006, "Jet Li's Fearless"),
        ("Life of Brian", None, "Monty Python's Life"),
        ("Artificial Intelligence: AI", 2001, "A.I. Artificial"),
        ("Battlefield Earth: A Saga of the Year 3000", 2000, "Battlefield Earth"),
        ("Titanic", None, "Titanic (1997)"),
        ("Titanic", 1955, "Titanic (1953)"),
    ],
)
def test_a_doubtful_title_has_its_likely_film_first(movies, title, year, first):
    assert match_title(movies, title, year) is None
    assert movies.titles[likely_films(movies, title, year)[0]].startswith(first)


@pytest.mark.parametrize(
    "title", ["Aladdin (2019)", "Kill Bill: Vol. 3 (2004)", "", "?", "x" * 9999]
)
def test_later_films_other_sequels_and_nonsense_have_no_likely_film(movies, title):
    assert likely_films(movies, title) == []


def test_an_id_counts_only_where_it_agrees_with_the_title(movies):
    assert movies.titles[movies.ids.index(2571)] == "The Matrix (1999)"
    fearless = movies.index("Jet Li's Fearless (2006)")
    assert match_title(movies, "Fearless (2006)", None, movies.ids[fearless]) == fearless
    # In MovieLens 100K, 50 is Star Wars and 2 is GoldenEye; here, The Usual Suspects and Jumanji.
    assert "New Hope" in movies.titles[match_title(movies, "Star Wars (1977)", None, 50)]
    assert match_title(movies, "No Such Film (1995)", None, 2) is None
    assert match_title(movies, "Jumanji (2017)", None, 2) is None
    twins = [film for film, title in enumerate(movies.titles) if title == "Hamlet (2000)"]
    assert [match_title(movies, "Hamlet", 2000, movies.ids[film]) for film in twins] == twins


def test_the_course_data_has_no_ids(course):
    movies = load_movies("course")
    assert movies.ids is None
    assert movies.titles[match_title(movies, "Star Wars", 1977, 260)] == "Star Wars (1977)"
