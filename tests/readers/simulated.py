"""Plain files with random contents, each with its right result. Rare rows turn up by chance."""

import numpy as np
import pandas as pd

FILMS = "Heat,Alien,Up,Her,300,1917,Toy Story,Get Out,Barbie,Dune: Part Two,Amélie,Mean Girls"
OTHERS = "Pizza,Sushi,Pad thai,Lentil curry,Tea,Gin,Chess,Ticket to Ride,Catan,Jazz,Hip hop,Opera"
NAMES = "Ann Bo Cy Di Emma Max Paul Lucy Zoë Omar Ng Mo Ted Juno Li Ivan Nia Eli Gus Pia"
ANSWERS = [
    {},
    {1: "1 - hated it", 5: "5 - loved it"},
    {1: "1 Poor", 2: "2 Fair", 4: "4 Good", 5: "5 Great"},
]


def stars(rng):
    """Return people × items, from 1 to 5. Items differ in how well they are liked and known."""
    m, n = rng.choice([8, 12, 20, 30, 60]), rng.integers(3, 9)
    people = rng.permutation([name + k for name in NAMES.split() for k in ("", " B", " C")])[:m]
    items = rng.permutation(rng.choice([FILMS, OTHERS]).split(","))[:n]
    Y = np.clip(rng.normal(rng.uniform(2.5, 4.2, n), 1.1, (m, n)).round(), 1, 5)
    unseen = rng.random((m, n)) < rng.choice([0, 0.1, 0.3]) * rng.uniform(0.5, 1.5, n)
    unseen[np.arange(m), np.arange(m) % n] = False
    return pd.DataFrame(np.where(unseen, np.nan, Y), people, items)


def survey(rng):
    Y, words = stars(rng), ANSWERS[rng.integers(3)]
    gap = rng.choice(["", "Haven't seen it"])
    table = Y.map(lambda y: gap if np.isnan(y) else words.get(y, f"{y:g}"))
    if is_form := rng.random() < 0.4:
        table = table.rename(columns="Rate these [{}]".format)
    table.insert(rng.choice([0, Y.shape[1]]), rng.choice(["Name", "Student"]), Y.index)
    if is_form:
        table.insert(0, "Timestamp", pd.date_range("2026-03-02", periods=len(Y), freq="77s"))
    return table, Y.stack().dropna().to_dict()


def long_table(rng):
    Y = stars(rng).stack().dropna()
    names = [["person", "item", "rating"], ["kto", "co", "ile"]][rng.integers(2)]
    table = Y.astype(int).reset_index().set_axis(names, axis=1)
    return table.sample(frac=1, random_state=rng) if rng.random() < 0.5 else table, Y.to_dict()


def measurements(rng):
    m = rng.choice([12, 30, 100, 600])
    kinds = {
        "heat": rng.normal(60, 3, m).round(2),
        "Response time": rng.lognormal(5, 1, m).round(1),
        "errors": rng.poisson(4, m),
        "rpm": rng.normal(1500, 40, m).astype(int),
        "load": rng.beta(2, 5, m).round(3),
        "offset": rng.normal(0, 1, m).round(4),
        "income": rng.lognormal(10, 0.5, m).astype(int),
        "level": 50 + rng.normal(0, 1, m).cumsum().round(1),
    }
    X = pd.DataFrame(
        {name: kinds[name] for name in rng.permutation([*kinds])[: rng.integers(2, 6)]}
    )
    times = pd.DataFrame({"Time": pd.date_range("2026-03-02", periods=m, freq="h")})
    return pd.concat([times, X], axis=1) if rng.random() < 0.5 else X, X
