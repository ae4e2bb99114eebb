// What is wrong with the page at its present size: anything that scrolls, is cut off or lies on something else.

() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const box = (node) => node.getBoundingClientRect();
  const named = (node) => `${node.className || node.tagName} "${node.textContent.slice(0, 30)}"`;
  const isSeen = (node) => node.checkVisibility({ visibilityProperty: true }) && box(node).width > 0;
  const overlap = (one, other) =>
    Math.min(
      Math.min(one.right, other.right) - Math.max(one.left, other.left),
      Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top),
    );
  const faults = [];

  for (const node of all(
    "html, #app, main, .controls, .readout, .story, dialog, .sheet, button:not(.suspect, .held, .others *)",
  )) {
    const mayScroll = node.matches(".sheet");
    if (node.scrollWidth > node.clientWidth + 1) faults.push(`too wide: ${named(node)}`);
    if (!mayScroll && node.scrollHeight > node.clientHeight + 2) faults.push(`too tall: ${named(node)}`);
  }
  for (const sheet of all(".sheet")) {
    sheet.style.maxHeight = "1px"; // As if it held more than fits.
    for (const node of [...sheet.children].filter((each) => each.scrollHeight > each.clientHeight + 2))
      faults.push(`squeezed when its sheet is full: ${named(node)}`);
    sheet.style.maxHeight = "";
  }
  for (const node of all(".note, .stack, .mine .name, .ready > span")) {
    if (node.scrollWidth > node.clientWidth + 1) faults.push(`cut off: ${named(node)}`);
  }
  for (const node of all(
    ".room :is(.card, .plate, .note, .badge, .stamp, .clock, button), .dock button",
  ).filter(isSeen)) {
    const { left, right, top, bottom } = box(node);
    if (left < -1 || top < 0 || right > innerWidth + 1 || bottom > innerHeight)
      faults.push(`off the screen: ${named(node)}`);
  }
  for (const node of all(".chart text")) {
    if (box(node).left < box(node.closest(".chart")).left) faults.push(`cut off: ${node.textContent}`);
  }
  const things = all(".seat, .middle").map((each) =>
    all(".card, .plate, .note, .pot, .pots span", each).filter(isSeen),
  );
  for (const [index, parts] of things.entries()) {
    for (const part of parts) {
      for (const other of things.slice(index + 1).flat()) {
        if (overlap(box(part), box(other)) > 2) faults.push(`${named(part)} lies on ${named(other)}`);
      }
    }
  }
  return faults;
};
