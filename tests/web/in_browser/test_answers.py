"""Exercises and quizzes, and taking the answers to JupyterLab."""

import subprocess

import nbformat
import pytest
from playwright.sync_api import expect

import ex8lib as ex8
from ex8lib.lessons import LESSONS
from ex8lib.quizzes import load_questions
from ex8lib.workfolder.progress import exercises
from ex8lib.workfolder.storage import parse
from scripts.browser import EX8

WITH_EXERCISES = {
    lesson.path.stem: names
    for lesson in LESSONS
    if (names := exercises(parse(lesson.path.read_bytes())))
}
START = "00_start_here"
FLAG = "def flag_anomalies(p, epsilon):\n    {}\n\n\nex8.check(flag_anomalies)"


def check(page, name, code, wait=True):
    exercise = page.locator(f".exercise[data-name={name}]")
    exercise.locator("textarea").fill(code)
    exercise.get_by_role("button", name="Check").click()
    if wait:
        expect(exercise.locator(".stop")).to_be_hidden()
    return exercise


@pytest.mark.parametrize("lesson", WITH_EXERCISES)
def test_every_exercise_passes_with_the_solution_in_its_hints(page, lesson):
    page.goto(f"{lesson}.html")
    solutions = page.locator(".hints pre").all_text_contents()
    for name, solution in zip(WITH_EXERCISES[lesson], solutions, strict=True):
        exercise = check(page, name, f"{solution}\n\nex8.check({name})")
        assert f"✓ {name} is right" in exercise.inner_text()


def test_a_wrong_answer_gets_the_notebooks_verdict_and_loops_are_stopped(page):
    def flag_anomalies(p, epsilon):
        return p > epsilon

    page.goto(f"{START}.html")
    exercise = check(page, "flag_anomalies", FLAG.format("return p > epsilon"))
    verdict = ex8.check(flag_anomalies)
    for sentence in f"✗ {verdict.headline}", *verdict.notes:
        assert sentence in exercise.inner_text()

    check(page, "flag_anomalies", FLAG.format("while True:\n        print(p)"))
    assert "Either a loop never ends" in exercise.inner_text()

    check(page, "flag_anomalies", "while True:\n    pass", wait=False)
    expect(exercise.locator(".news")).to_have_text("Checking…")
    exercise.get_by_role("button", name="Stop").click()
    expect(exercise.locator(".news")).to_have_text("Stopped.")
    check(page, "flag_anomalies", FLAG.format("return p < epsilon"))
    assert "✓" in exercise.inner_text()


def test_without_a_connection_check_says_so_and_works_later(page):
    page.goto(f"{START}.html")
    page.context.route("**/*.wasm", lambda route: route.abort())
    page.evaluate("""() => {  // on a busy machine, the download fails before the worker is asked
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (data) { setTimeout(post.bind(this, data), 1500); };
    }""")
    exercise = check(page, "flag_anomalies", FLAG.format("return p < epsilon"))
    assert "could not be started" in exercise.inner_text()
    page.context.unroute("**/*.wasm")
    assert "✓" in check(page, "flag_anomalies", FLAG.format("return p < epsilon")).inner_text()


def test_start_again_can_be_undone_and_other_tabs_keep_up(page):
    other = page.context.new_page()
    for tab in other, page:
        tab.goto(f"{START}.html")
        stub = tab.locator("textarea").input_value()
    page.locator("textarea").fill("mine = 1")
    expect(other.locator("textarea")).to_have_value("mine = 1")
    page.get_by_role("button", name="Start again").click()
    expect(page.locator("textarea")).to_have_value(stub)
    page.get_by_role("button", name="Bring my code back").click()
    page.reload()
    expect(page.locator("textarea")).to_have_value("mine = 1")


def test_a_quiz_marks_explains_and_remembers(page):
    page.goto(f"{START}.html", wait_until="networkidle")
    question, form = load_questions("start_here")[0], page.locator(".question").first
    wrong, *_, right = sorted(question.options, key=lambda option: option.right)
    for option, mark in (wrong, "✗"), (right, "✓"):
        form.get_by_label(option.text).check()
        expect(form.locator(".mark")).to_be_empty()
        form.get_by_role("button").click()
        expect(form.locator(".mark")).to_contain_text(mark)
        expect(form.get_by_text(option.why)).to_be_visible()
    page.reload()
    expect(form.locator(".mark")).to_contain_text("✓")


def test_the_downloaded_notebook_goes_on_in_a_work_folder(page, tmp_path):
    def ex8_says(command):
        return subprocess.check_output([*EX8, command, str(tmp_path)], encoding="utf-8")

    code, file = FLAG.format("return p < epsilon  # mine: ε"), tmp_path / f"{START}.ipynb"
    page.goto(f"{START}.html")
    check(page, "flag_anomalies", code.removesuffix("ex8.check(flag_anomalies)"))
    page.locator(".question input").first.check()
    page.goto("index.html")
    expect(page.locator(".cards .passed")).to_have_text("✓ 1 of 1 passed")
    page.goto(f"{START}.html", wait_until="networkidle")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download it").click()
    assert download.value.suggested_filename == file.name

    for lesson in LESSONS:
        (tmp_path / lesson.path.name).write_bytes(lesson.path.read_bytes())
    download.value.save_as(file)
    ex8_says("update")
    notebook = nbformat.read(file, 4)
    nbformat.validate(notebook)
    texts = [cell.source for cell in notebook.cells]
    assert code in texts
    assert any(load_questions("start_here")[0].options[0].text in text for text in texts)
    assert "1 of 1" in ex8_says("status")
