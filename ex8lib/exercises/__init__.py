"""The lessons' exercises: `check` tries a student's function, and `hints` helps to write it."""

from ex8lib.exercises.checking import check
from ex8lib.exercises.hinting import hints

__all__ = ["check", "hints"]
