"""Every control of every explorer, driven without a browser. nbval cannot see these."""

import base64
import io
import itertools
from concurrent.futures import ThreadPoolExecutor

import ipywidgets as w
import numpy as np
import pytest
from PIL import Image
from scipy import stats
from sklearn import metrics

import ex8lib as ex8
from ex8lib import explorers
from ex8lib.density import multivariate_density
from ex8lib.explorers.penalty import EXAMPLES
from ex8lib.readers import load_saved
from ex8lib.ui.panel import Table

Y = np.array([[5, 1, 4, 0], [0, 2, 4, 3], [3, 0, 5, 2], [1, 5, 0, 1], [1, 4, 3, 0]])
FEATURES = np.array([[1.0, 0.0], [0.8, 0.1], [0.6, 0.6], [0.1, 0.9], [0.0, 0.7]])
TWO, CORRELATED, ELEVEN = map(ex8.load_servers, ["two", "correlated", "eleven"])

MAKERS = {
    "bell": lambda movies: explorers.bell(TWO),
    "epsilon": lambda movies: explorers.epsilon(TWO),
    "covariance": lambda movies: explorers.covariance(CORRELATED),
    "features": lambda movies: explorers.features(ELEVEN),
    "tumours": lambda movies: explorers.features(ex8.load_tumours(), "full"),
    "transform": lambda movies: explorers.transform(ELEVEN, 2),
    "tastes": lambda movies: explorers.tastes(FEATURES, "ra", "ABCDE", Y[:, 0], Y[:, 0] > 0),
    "descent": lambda movies: explorers.descent(Y, Y > 0, "ABCDE", "WXYZ"),
    "regularisation": explorers.regularisation,
    "similar": explorers.similar,
    "lists": lambda movies: explorers.lists(movies, *movies.ratings.split()),
    "my_films": lambda movies: explorers.my_films(movies).explorer,
    "our_class": lambda movies: explorers.our_class().explorer,
    "my_measurements": lambda movies: explorers.my_measurements().explorer,
}


def ends_and_middle(control):
    if hasattr(control, "options"):
        values = [o[1] if isinstance(o, tuple) else o for o in control.options]
        return list(dict.fromkeys([values[0], values[len(values) // 2], values[-1]]))
    return [control.min, type(control.min)((control.min + control.max) / 2), control.max]


def tables(explorer):
    return [block for block in explorer.panel if isinstance(block, Table)]


def readings(explorer):
    return {row[0]: row[1] for table in tables(explorer) for row in table.rows}


def shown(explorer):
    assert "⚠" not in explorer.text.value
    assert "nan" not in explorer.text.value.replace("Conan", "")
    return explorer.text.value, bytes(explorer.picture.value) if explorer.scene.figure else b""


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", MAKERS)
def test_every_control_and_preset_changes_what_is_shown_and_reset_undoes_it(name, movies):
    explorer = MAKERS[name](movies)
    start = explorer.values
    for control in explorer.controls.values():
        before, views = control.value, set()
        for value in ends_and_middle(control):
            control.value = value
            views.add(shown(explorer))
        assert len(views) == len(ends_and_middle(control)) > 1, control.description
        control.value = before
    views = set()
    for button in explorer.buttons.values():
        button.click()
        views.add(shown(explorer))
    assert len(views) == len(explorer.buttons)
    assert explorer.values == start


@pytest.mark.parametrize("name", MAKERS)
def test_an_explorer_falls_back_to_a_picture_with_a_text_alternative(name, movies):
    data, metadata = MAKERS[name](movies)._repr_mimebundle_()
    picture = Image.open(io.BytesIO(base64.b64decode(data["image/png"])))
    assert np.asarray(picture)[:-50].std() > 10
    assert len(metadata["image/png"]["alt"]) > 30
    assert "application/vnd.jupyter.widget-view+json" in data


@pytest.mark.parametrize("name", ["bell", "epsilon", "covariance", "features", "descent"])
def test_explorers_keep_their_own_state_and_leave_no_trail(name):
    first, second = MAKERS[name](None), MAKERS[name](None)
    for control in first.controls.values():
        control.value = ends_and_middle(control)[-1]
    assert shown(first) != shown(second)
    second.refresh()
    first.buttons["Reset"].click()
    assert shown(first) == shown(second)


def test_the_bell_reports_scipys_likelihood():
    explorer = explorers.bell(TWO)
    explorer.set(mu=13, sigma=2)
    assert readings(explorer)["Your curve"] == f"{stats.norm.logpdf(TWO.X[:, 0], 13, 2).mean():.3f}"


@pytest.mark.parametrize("log_epsilon", [-19, -11, -8, -4.5])
def test_epsilon_flags_and_rings_exactly_the_points_outside_its_boundary(log_epsilon):
    explorer = explorers.epsilon(TWO)
    explorer.controls["log_epsilon"].value = log_epsilon
    pdf = stats.multivariate_normal(TWO.X.mean(axis=0), TWO.X.var(axis=0)).pdf
    flagged = pdf(TWO.X_val) < np.exp(log_epsilon)
    tn, fp, fn, tp = metrics.confusion_matrix(TWO.y_val, flagged).ravel()
    assert [int(row[1]) for row in tables(explorer)[0].rows] == [tp, fn, fp, tn]
    assert readings(explorer)["F1"] == f"{metrics.f1_score(TWO.y_val, flagged):.3f}"
    np.testing.assert_array_equal(explorer.scene.alarms.rings.get_xydata(), TWO.X_val[flagged])
    edge = explorer.scene.alarms.edge.get_xydata()[:-1]
    np.testing.assert_allclose(pdf(edge), np.exp(log_epsilon))


def test_the_epsilon_presets_do_what_they_say():
    explorer = explorers.epsilon(TWO)
    best = ex8.select_threshold(explorer.scene.log_p, TWO.y_val).f1
    for label, score, value in (
        ("Flag nothing", "Recall", 0),
        ("Miss nothing", "Recall", 1),
        ("Best F1", "F1", best),
    ):
        explorer.buttons[label].click()
        assert readings(explorer)[score] == f"{value:.3f}"


def test_every_corner_of_the_sigma_sliders_is_a_valid_matrix():
    explorer = explorers.covariance(CORRELATED)
    for a, b, rho in itertools.product(*((c.min, c.max) for c in explorer.controls.values())):
        explorer.set(var1=a, var2=b, rho=rho)
        Sigma = np.array([row[1:] for row in tables(explorer)[0].rows], dtype=float)
        covariance = rho * np.sqrt(a * b)
        np.testing.assert_allclose(Sigma, [[a, covariance], [covariance, b]], atol=0.051)
        assert np.linalg.eigvalsh(Sigma).min() > 0


def test_the_best_fit_beats_the_diagonal_start():
    explorer = explorers.covariance(CORRELATED)
    assert float(readings(explorer)["F1"]) < 0.3
    explorer.buttons["Best fit"].click()
    assert float(readings(explorer)["F1"]) > 0.8


def test_a_students_function_and_its_bug_drive_the_plots():
    explorer = explorers.epsilon(TWO, f1=lambda flagged, y: (flagged & (y == 1)).sum() / y.sum())
    assert readings(explorer)["F1"] == readings(explorer)["Recall"]
    assert (np.diff(explorer.scene.line.get_ydata()) >= 0).all()

    def ignores_the_tilt(X, mu, Sigma):
        return multivariate_density(X, mu, np.diag(np.diag(Sigma)))

    for density, tilt in (multivariate_density, 0.85), (ignores_the_tilt, 0):
        explorer = explorers.covariance(CORRELATED, density)
        explorer.buttons["Best fit"].click()
        contours = explorer.scene.alarms.contours.get_xydata()
        correlation = np.corrcoef(contours[~np.isnan(contours[:, 0])].T)[0, 1]
        assert correlation == pytest.approx(tilt, abs=0.1)
        assert (float(readings(explorer)["F1"]) > 0.8) == bool(tilt)


def stub(*_):
    raise NotImplementedError


@pytest.mark.parametrize("make", [explorers.epsilon, explorers.covariance])
@pytest.mark.parametrize(
    ("function", "message"),
    [
        (stub, "is not written yet"),
        (lambda *_: None, "returned None"),
        (lambda *_: np.ones((2, 2)), "shape (2, 2)"),
        (lambda *_: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_a_students_broken_function_is_reported_in_the_explorer(make, function, message):
    assert message in make(TWO, function).text.value


def test_an_error_in_a_callback_is_shown_and_the_next_move_clears_it():
    def fragile(X, mu, Sigma):
        assert Sigma[0, 1] >= 0, "<b>negative</b>"
        return multivariate_density(X, mu, Sigma)

    explorer = explorers.covariance(CORRELATED, fragile)
    explorer.controls["rho"].value = -0.5
    assert "AssertionError: &lt;b&gt;negative" in explorer.text.value
    explorer.controls["rho"].value = 0.5
    assert "Spread along its axes" in shown(explorer)[0]


def test_controls_moved_from_many_threads_end_on_the_right_picture():
    explorer, calm = explorers.covariance(CORRELATED), explorers.covariance(CORRELATED)
    moves = [(c, value) for c in explorer.controls.values() for value in ends_and_middle(c)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda move: setattr(move[0], "value", move[1]), moves * 5))
    calm.set(**explorer.values)
    explorer.set(**calm.values)
    assert shown(explorer) == shown(calm)


def test_the_training_presets_show_what_the_lesson_says():
    explorer, cost = MAKERS["descent"](None), {}
    for label, button in explorer.buttons.items():
        button.click()
        cost[label] = explorer.panel[0]
    assert cost["From zeros"] == f"Step 100: J = {np.sum(Y**2) / 2:.2f}"
    assert "passed a million" in cost["Too fast"]
    J = [float(cost[k].split()[-1]) for k in ("Trained", "From equal values", "Too slow")]
    assert sorted(J) == J


def listed(explorer):
    return [row[1] for row in tables(explorer)[0].rows]


def test_the_lambda_list_is_a_fresh_fit_whatever_the_route(movies):
    explorer = explorers.regularisation(movies)
    for lam in 0.1, 100, 3:
        explorer.controls["lam"].value = lam
    stars = {movies.index(title): s for title, s in EXAMPLES[explorer.values["person"]].items()}
    model = ex8.fit_ratings(movies.ratings.with_person(stars), lam=3)
    assert listed(explorer) == [movies.titles[film] for film in model.recommend(671)]
    assert "new" in [row[3] for row in tables(explorer)[0].rows]


def test_the_lambda_presets_overfit_and_underfit(movies):
    explorer = explorers.regularisation(movies)
    for label in "Overfit", "About right", "Underfit":
        explorer.buttons[label].click()
    over, right, under = (explorer.scene.errors[10, lam] for lam in (0.1, 15, 100))
    assert over[0] < right[0] < under[0]
    assert right[1] < min(over[1], under[1])


def test_the_made_up_fans_films_are_in_both_catalogues(movies, course):
    wanted = {title for stars in EXAMPLES.values() for title in stars}
    assert wanted <= set(movies.titles) & set(ex8.load_movies("course").titles)


def test_ratings_change_the_list_at_once_and_survive_a_restart(movies, tmp_path):
    file = tmp_path / "my_ratings.csv"
    explorer = explorers.recommendations(movies, file)
    assert not file.exists()
    explorer.search.value = "shawsh"
    explorer.controls["person"].value = "You"
    assert "The Shawshank Redemption (1994)" in listed(explorer)
    explorer.star_buttons[5].click()
    assert "The Shawshank Redemption (1994)" not in listed(explorer)
    explorer.buttons["Reset"].click()
    assert explorer.values["person"] == "You"
    assert load_saved(file) == {"The Shawshank Redemption (1994)": 5}

    again = explorers.recommendations(movies, file)
    assert listed(again) == listed(explorer)
    again.search.value = "shawsh"
    again.forget.click()
    assert load_saved(file) == {}


def test_saved_films_of_another_catalogue_are_kept_and_a_damaged_file_is_not_overwritten(
    movies, tmp_path
):
    file = tmp_path / "my_ratings.csv"
    file.write_text("title,stars\nNot in the catalogue (2030),4\n", encoding="utf-8")
    explorer = explorers.recommendations(movies, file)
    explorer.star_buttons[3].click()
    assert len(load_saved(file)) == 2
    file.write_text("scribbles", encoding="utf-8")
    explorer.star_buttons[2].click()
    assert "Cannot read the saved ratings" in explorer.text.value
    assert file.read_text(encoding="utf-8") == "scribbles"


def test_closing_an_explorer_leaves_no_widget_behind(movies, tmp_path):
    registry = w.widgets.widget._instances
    before = set(registry)
    explorers.recommendations(movies, tmp_path / "none.csv").close()
    desk = explorers.my_measurements()
    desk.covariance.value = "full"
    desk.close()
    ex8.quiz("covariance").close()
    assert set(registry) == before
