"""Make the README's screenshot and recording from the real product.

uv run python -m scripts.record
"""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from scripts import browser

DOCS = Path(__file__).resolve().parents[1] / "docs"


def main() -> None:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        browser.serve("lab", Path(folder)) as address,
        browser.chromium(1280, 640) as page,
    ):
        browser.open_lesson(page, address, "02_choosing_epsilon.ipynb")
        browser.run_all(page)
        browser.explorer(page, "Threshold").get_by_role("button", name="Best F1").click()
        page.wait_for_timeout(1000)
        page.screenshot(path=DOCS / "screenshot.png")

        browser.open_lesson(page, address, "03_covariance.ipynb")
        browser.run_all(page)
        explorer = browser.explorer(page, "Correlation")
        slider = explorer.locator(".widget-slider", has_text="Correlation")
        frames = []
        for to in np.interp(np.arange(36), [0, 8, 26, 35], [0.5, 0.15, 0.94, 0.94]):
            browser.drag(page, slider, to, steps=1)
            page.wait_for_timeout(200)
            frames.append(Image.open(io.BytesIO(explorer.screenshot())).convert("RGB"))
        first, *rest = (frame.quantize(64, dither=Image.Dither.NONE) for frame in frames)
        first.save(DOCS / "slider.gif", save_all=True, append_images=rest, duration=120, loop=0)


if __name__ == "__main__":
    main()
