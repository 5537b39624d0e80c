import os
from pathlib import Path

import pytest
from hypothesis import settings

import ex8lib as ex8
from ex8lib.data.course import SHA256, CourseFilesError, course_path

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def movies():
    return ex8.load_movies()


@pytest.fixture(scope="session")
def course():
    """The folder with the original exercise's files. Tests never download them."""
    try:
        return [course_path(name, download=False) for name in SHA256][0].parent
    except CourseFilesError:
        pytest.skip("the original exercise's files are missing: set EX8LIB_DATA to their folder")


@pytest.fixture(scope="session")
def odds():
    """The folder with musk.mat, cardio.mat and arrhythmia.mat from the ODDS collection."""
    if "EX8LIB_ODDS" not in os.environ:
        pytest.skip("the ODDS files are missing: set EX8LIB_ODDS to their folder")
    return Path(os.environ["EX8LIB_ODDS"]).resolve()
