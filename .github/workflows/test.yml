name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v5
      - name: Fetch the original exercise's files
        run: uv run python -c "from ex8lib.data.course import *; list(map(course_path, SHA256))"
      - run: uv run ruff check . && uv run ruff format --check . && uv run mypy
      - run: uv run pytest
