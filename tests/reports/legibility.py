"""Whether a chart or a page can be read."""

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


PAGE_FAULTS = r"""() => {
  const faults = [], width = document.documentElement.clientWidth;
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    const size = parseFloat(getComputedStyle(node.parentElement).fontSize);
    // A word of over 24 letters may have to break, since nothing else would fit it on the page.
    for (const word of node.data.matchAll(/[\p{L}\p{N}]+([.,]\p{N}+)*/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      if (boxes.length && size < 12) faults.push(`${word[0]} is ${size} px`);
      if (boxes.length > 1 && word[0].length <= 24) faults.push(`${word[0]} is broken`);
      if (boxes.some((box) => box.left < 0 || box.right > width)) faults.push(`${word[0]} is cut`);
    }
  }
  for (const box of document.querySelectorAll("section, figure, td, pre"))
    if (box.scrollWidth > box.clientWidth + 1) faults.push(`${box.innerText} overflows`);
  return faults;
}"""


def page_faults(page):
    """Text that is under 12 pixels, broken in mid-word, cut off or outside its box."""
    return page.evaluate(PAGE_FAULTS)


def smallest_pixels(figure, shown_width):
    """The size of a chart's smallest text, when the chart is shown so many pixels wide."""
    sizes = [text.get_fontsize() for text in figure.findobj(Text) if text.get_text().strip()]
    return min(sizes) / 72 * shown_width / figure.get_figwidth()
