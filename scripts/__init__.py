"""Tools for maintainers. Run them from the checkout, as in `python -m scripts.refresh`."""
