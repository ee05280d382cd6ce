"""Whether a chart can be read."""

from itertools import combinations
from unittest.mock import patch

from matplotlib.text import Text


def drawn_texts(figure):
    """Each piece of text that is really drawn, with its box in pixels."""
    drawn, draw = {}, Text.draw

    def recording(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            drawn[id(text)] = (text.get_text(), Text.get_window_extent(text, renderer).frozen())

    figure.draw_without_rendering()
    with patch.object(Text, "draw", recording):
        figure.canvas.draw()
    return list(drawn.values())


def assert_legible(figure):
    """No text runs off the picture or into other text."""
    texts = [(text, box.padded(-1.5)) for text, box in drawn_texts(figure)]
    assert texts
    for text, box in texts:
        assert figure.bbox.contains(*box.min), f"{text!r} is clipped"
        assert figure.bbox.contains(*box.max), f"{text!r} is clipped"
    for (one, first), (other, second) in combinations(texts, 2):
        assert not first.overlaps(second), f"{one!r} overlaps {other!r}"
