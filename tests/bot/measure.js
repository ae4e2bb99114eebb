// Draws each message as the playground's private chat does, scrolled to its foot, and says what is wrong.

async ({ prompts, whole }) => {
  const { createMessage, updateMessage } = await import("/page/message.js");
  const scroller = document.querySelector("#private .scroller");
  const list = scroller.querySelector(".messages");
  const faults = [];
  for (const { name, message, needed, has_clock: hasClock } of prompts) {
    const node = createMessage(message, { id: message.from_id });
    updateMessage(node, message, {});
    list.replaceChildren(node);
    scroller.scrollTop = scroller.scrollHeight;
    const view = scroller.getBoundingClientRect();
    const isInView = ({ top, bottom }) => top >= view.top - 1 && bottom <= view.bottom + 1;
    const text = node.querySelector(".text");
    const fault = (what) => faults.push(`${name}: ${what}`);

    for (const words of needed) {
      const range = lastPlaceOf(words, text);
      if (!range || !isInView(range.getBoundingClientRect())) fault(`"${words}" is not in view`);
    }
    const clock = text.querySelector("time");
    if (hasClock && !(clock && isInView(clock.getBoundingClientRect()))) fault("no clock is in view");
    for (const button of node.querySelectorAll(".keyboard button")) {
      if (!isInView(button.getBoundingClientRect())) fault(`[${button.textContent}] is not in view`);
      if (button.scrollWidth > button.clientWidth) fault(`[${button.textContent}] is cut`);
    }
    const box = node.getBoundingClientRect();
    if (whole && !isInView(box))
      fault(`it is ${Math.round(box.height)} px tall, in ${Math.round(view.height)}`);
  }
  return faults;

  function lastPlaceOf(words, within) {
    let offset = within.textContent.lastIndexOf(words);
    const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
    while (offset >= 0 && walker.nextNode()) {
      if (offset < walker.currentNode.length) {
        const range = new Range();
        range.setStart(walker.currentNode, offset);
        range.setEnd(walker.currentNode, offset + 1);
        return range;
      }
      offset -= walker.currentNode.length;
    }
    return null;
  }
};
