"""Reading the files that students and teachers bring, and saving their results."""

from ex8lib.readers.saving import FileTaken, load_saved, save_csv, save_rating
from ex8lib.readers.titles import search_titles

__all__ = ["FileTaken", "load_saved", "save_csv", "save_rating", "search_titles"]
