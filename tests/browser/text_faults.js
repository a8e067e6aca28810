// Lists the level text on a stage that is clipped by its panel or overlaps other text.
(stage) =>
  [...stage.querySelectorAll(".panels > svg")].flatMap((panel) => {
    const frame = panel.getBoundingClientRect();
    const boxes = [...panel.querySelectorAll("text")]
      .filter((text) => text.checkVisibility({ visibilityProperty: true }))
      .filter((text) => text.getBoundingClientRect().width)
      .filter((text) => !/rotate\(-/.test(text.getAttribute("transform")))
      .map((text) => {
        const { left, right, top, bottom, height } = text.getBoundingClientRect();
        const leading = height / 5; // a line's box is taller than its letters
        const words = text.textContent;
        return { words, left: left + 2, right: right - 2, top: top + leading, bottom: bottom - leading };
      });
    const clipped = (a) =>
      a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom;
    const overlap = (a, b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.flatMap((a, i) => [
      ...(clipped(a) ? [`clipped: ${a.words}`] : []),
      ...boxes.slice(0, i).flatMap((b) => (overlap(a, b) ? [`${a.words} overlaps ${b.words}`] : [])),
    ]);
  })
