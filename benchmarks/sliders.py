"""Waits in real JupyterLab: the three sliders beside `interact`, then every other control."""

import shutil
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Locator, Page

from benchmarks.report import heading, line, ms, timed, verdict
from scripts import browser

HERE = Path(__file__).parent
STOPWATCH = (HERE / "stopwatch.js").read_text(encoding="utf-8")
RACE = [
    "import ex8lib as ex8, interact_peer\nfrom ex8lib import explorers",
    "interact_peer.epsilon()",
    "explorers.epsilon(ex8.load_servers('two'))",
    "interact_peer.covariance()",
    "explorers.covariance(ex8.load_servers('correlated'))",
    "explorers.recommendations(ex8.load_movies())",
]


def latency(control: Locator, uses: int) -> float:
    control.evaluate("e => e.closest('.jp-OutputArea-output').scrollIntoView({block: 'center'})")
    control.page.wait_for_timeout(300)
    times = control.evaluate(STOPWATCH, uses)
    return float(np.median(times)) if times else np.nan


def race(page: Page, address: str, folder: Path) -> None:
    shutil.copy(HERE / "interact_peer.py", folder)
    browser.run_cells(page, address, folder, *RACE)

    def slide(label: str, nth: int = 0) -> float:
        slider = page.locator(".widget-slider", has_text=label).nth(nth)
        return latency(slider.locator(".noUi-target"), 22)  # λ has 22 stops: none comes twice

    heading("Sliders", "Work", "ex8lib", "`interact`", "Ratio")
    epsilon_peer, sigma_peer = slide("peer"), slide("peer", 1)
    for work, label, peer, target in [
        ("ε to new picture", "Threshold", epsilon_peer, 5),
        ("Σ to new picture", "Correlation", sigma_peer, 5),
        ("λ to new list and errors, by two refits", "Penalty", epsilon_peer, 1.5),
    ]:
        ours = slide(label)
        line(work, ms(ours), ms(peer), verdict(peer / ours, target))


def controls(page: Page) -> list[str]:
    """Time each control on the page; of the buttons, give the slowest in each output."""
    found = []
    for output in page.locator(".jp-OutputArea-output:has(.ex8-stage)").all():
        labelled = ".widget-inline-hbox:has(.noUi-target, select:not([size]), [placeholder^=Part])"
        for box in output.locator(labelled).element_handles():
            label = box.query_selector("label")
            if label and box.is_visible():
                own = output.locator(labelled, has=page.get_by_text(label.inner_text(), exact=True))
                control = own.first.locator(".noUi-target, select, input")
                found.append(f"{label.inner_text()} {latency(control, 7):.0f}")
                output.get_by_role("button", name="Reset").click()
                page.wait_for_timeout(700)
        buttons = output.locator(".ex8-row:not(.ex8-bar) > button").all()
        times = [time for time in (latency(button, 1) for button in buttons) if time > 0]
        found += [f"slowest button {max(times):.0f}"] if times else []
    return found


def main() -> None:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name,
        browser.chromium() as page,
    ):
        folder, start = Path(name), time.perf_counter()
        with browser.serve("lab", folder) as address:
            page.goto(address)
            page.get_by_role("heading", name="Start here").wait_for()
            browser.wait_until_idle(page)
            print(
                f"\n`ex8 lab` to a lesson with a ready kernel: {time.perf_counter() - start:.1f} s"
            )
            race(page, address, folder)

            heading("Lessons", "Lesson", "Run All", "Controls (ms)")
            for path in sorted(folder.glob("[01]*.ipynb")):
                browser.open_lesson(page, address, path.name)
                _, run_all = timed(lambda: browser.run_all(page), 1)
                line(path.stem, ms(run_all), ", ".join(controls(page)))
