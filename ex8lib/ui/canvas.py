"""Fast pictures: draw what stands still once, and then only what moves."""

import io
from typing import cast

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image


class Canvas:
    """Draws a figure whose moving parts were made with `animated=True`.

    A change to any other part marks the figure stale, and the background is drawn anew.
    """

    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._agg = cast(FigureCanvasAgg, figure.canvas)
        self.size = self._agg.get_width_height()
        moving = [a for ax in figure.axes for a in ax.get_children() if a.get_animated()]
        self._moving = sorted(moving, key=lambda artist: artist.zorder)
        for artist in moving:
            artist.set_in_layout(False)

    def draw(self) -> Image.Image:
        """Return the picture. It shares its pixels with the figure until the next call."""
        if self._figure.stale:
            self._agg.draw()
            self._figure.set_layout_engine("none")  # the axes must not shift from now on
            self._background = self._agg.copy_from_bbox(self._figure.bbox)
            self._figure.stale = False
        self._agg.restore_region(self._background)
        for artist in self._moving:
            self._figure.draw_artist(artist)
        pixels = self._agg.buffer_rgba()
        return Image.frombuffer("RGBX", self.size, pixels, "raw", "RGBX", 0, 1)

    def jpeg(self) -> bytes:
        """Return the picture as JPEG, which encodes several times faster than PNG."""
        file = io.BytesIO()
        self.draw().save(file, "jpeg", quality=85)
        return file.getvalue()
