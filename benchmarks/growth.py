"""Time and memory as inputs grow, as a session wears on, and as a class shares one machine."""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import numpy as np
import psutil

from benchmarks.report import heading, line, ms, simulated_ratings, timed
from ex8lib.bundled import NOTEBOOKS
from scripts.refresh import execute

LOAD_RATINGS = "d = np.load('ratings.npz'); m, u, s = d.values(); shape = 10_000, u.max() + 1"
FITS = {
    "`fit_ratings`": (LOAD_RATINGS, "ex8.fit_ratings(ex8.Ratings(m, u, s, shape))"),
    "`fit_ranking`": (LOAD_RATINGS, "ex8.fit_ranking(ex8.Ratings(m, u, s, shape))"),
    "Full Gaussian on 11 features, and ε": (
        "X = np.load('X.npy')",
        "ex8.select_threshold(ex8.fit_gaussian(X, 'full').log_density(X), X[:, 0] > 3)",
    ),
}
MEMORY = "import psutil; print(psutil.Process().memory_info().rss / 1e6)"


def in_a_new_process(setup: str, work: str, folder: str) -> str:
    """Return the time that `work` takes, and the peak memory of the whole process."""
    steps = ["import time, numpy as np, scipy.sparse, ex8lib as ex8", setup]
    steps += ["start = time.perf_counter()", work, "print(time.perf_counter() - start)"]
    code = "\n".join(steps)
    process = psutil.Popen([sys.executable, "-c", code], cwd=folder, stdout=subprocess.PIPE)
    peak = 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.002)
    return f"{ms(1000 * float(process.stdout.read()))}, {peak / 1e6:,.0f} MB"


def megabytes(cells: list[nbformat.NotebookNode]) -> list[float]:
    """Run the cells in a new kernel, and return what each MEMORY cell printed."""
    execute(nbformat.v4.new_notebook(cells=cells))
    return [float(cell.outputs[0].text) for cell in cells if cell.source == MEMORY]


def code(*sources: str) -> list[nbformat.NotebookNode]:
    return list(map(nbformat.v4.new_code_cell, sources))


def main() -> None:
    results: dict[str, list[str]] = {name: [] for name in FITS}
    with tempfile.TemporaryDirectory() as folder:
        for count in 1_000_000, 10_000_000:
            np.savez(Path(folder, "ratings.npz"), *simulated_ratings(count))
            np.save(Path(folder, "X.npy"), np.random.default_rng(0).normal(size=(count, 11)))
            for name, (setup, work) in FITS.items():
                results[name].append(in_a_new_process(setup, work, folder))
        heading("Growth", "Work", "1 million", "10 million")
        for name, cells in results.items():
            line(name, *cells)

        heading("Memory", "Work", "Result")
        for fit in "fit_ratings", "fit_ranking":
            setup, work = (
                "ratings = ex8.load_movies().ratings",
                f"ex8.{fit}(ratings, n_features=50)",
            )
            line(f"`{fit}`, shipped films, 50 features", in_a_new_process(setup, work, folder))

    setup = "import ex8lib as ex8\nfrom ex8lib import explorers\nmovies = ex8.load_movies()"
    make = "e = explorers.covariance(ex8.load_servers('correlated'))"
    moves = "for k in range({}): e.controls['rho'].value = k % 90 / 100"
    again = "explorers.recommendations(movies)"
    for label, first, rest in [
        ("a second 1,000 slider moves", [make, moves.format(1000)], [moves.format(1000)]),
        ("50 runs of the λ explorer's cell", [again] * 3, [again] * 50),
    ]:
        before, after = megabytes(code(setup, *first, MEMORY, *rest, MEMORY))
        line(f"Kernel before and after {label}", f"{before:.0f} MB, {after:.0f} MB")

    for lesson in "04_many_features", "08_good_lists":
        path = NOTEBOOKS / f"{lesson}.ipynb"
        copies = [nbformat.read(path, 4).cells + code(MEMORY) for _ in range(10)]
        with ThreadPoolExecutor(10) as pool:
            sizes, elapsed = timed(
                lambda pool=pool, copies=copies: list(pool.map(megabytes, copies)), 1
            )
        line(
            f"Ten kernels at once on `{lesson}`",
            f"all done in {ms(elapsed)}; {np.max(sizes):.0f} MB each",
        )
