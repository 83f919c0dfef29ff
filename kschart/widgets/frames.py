"""Quick pictures of one figure: what stays is drawn once, and what moves is drawn over it."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any
from zlib import Z_RLE

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from PIL import Image

QUICK_DPI, SHARP_DPI = 100, 200


class Frames:
    def __init__(self, figure: Figure) -> None:
        self.figure, self.width = figure, round(figure.get_figwidth() * QUICK_DPI)
        self._backgrounds: dict[int, tuple[Any, Any]] = {}

    def png(self, moving: Iterable[Artist], dpi: int) -> bytes:
        moving = sorted(moving, key=lambda artist: artist.get_zorder())
        self.figure.set_dpi(dpi)
        if dpi not in self._backgrounds:
            for artist in moving:
                artist.set_animated(True)
            width, height = (round(side) for side in self.figure.bbox.size)
            fresh: Any = RendererAgg(width, height, dpi)  # type: ignore[no-untyped-call]
            self.figure.draw(fresh)
            self._backgrounds[dpi] = fresh, fresh.copy_from_bbox(self.figure.bbox)
        renderer, background = self._backgrounds[dpi]
        renderer.restore_region(background)
        for artist in moving:
            artist.draw(renderer)
        size = (int(renderer.width), int(renderer.height))
        buffer = BytesIO()
        picture = Image.frombuffer("RGBA", size, renderer.buffer_rgba(), "raw", "RGBA", 0, 1)
        picture.convert("RGB").save(buffer, "png", compress_level=1, compress_type=Z_RLE)
        return buffer.getvalue()
