/* exported part, Readout */

/**
 * An element that the page's template is known to have.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 */
function part(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(string | Node)[]} content Strings become text, never markup.
 */
function made(tag, className, ...content) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...content);
  return element;
}

/** The panel that tells of a cell: its tokens, its value and its arithmetic. */
class Readout {
  constructor() {
    this.panel = part(document, "#readout", HTMLElement);
    this.content = part(this.panel, "div", HTMLElement);
    this.closer = part(this.panel, "button", HTMLButtonElement);
    this.spoken = part(document, "#spoken", HTMLElement);
  }

  /** @param {NonNullable<Target["cell"]>} cell */
  linesOfCell({ block, row, column }) {
    const index = row * block.columns.length + column;
    const value = block.values[index];
    const heading = made(
      "p",
      "heading",
      made("span", "row", block.rowLabels[row]),
      " → ",
      made("span", "column", block.columnLabels[column]),
      value ? " = " : "",
      made("span", "value", value || ""),
    );
    const [summary, ...working] = (block.workings[index] || this.panel.dataset.noArithmetic || "").split("\n");
    return [
      heading,
      made("p", "quiet", block.name),
      made("p", "quiet", summary),
      ...working.map((line) => made("p", "line", line)),
    ];
  }

  /**
   * @param {Target} target
   * @param {DOMRect} place Where it is on the screen, which the panel keeps clear of.
   * @param {boolean} pinned Or else it passes with the pointer.
   */
  show(target, place, pinned) {
    const lines = target.cell
      ? this.linesOfCell(target.cell)
      : (target.text || "").split("\n").map((line) => made("p", "line", line));
    this.content.replaceChildren(...lines);
    this.panel.hidden = !target.cell && !target.text;
    this.panel.className = pinned ? "" : "passing";
    const { top, height } = this.panel.getBoundingClientRect();
    if (place.bottom > top && place.top > height) this.panel.classList.add("above");
    if (pinned) this.say(lines.map((line) => line.textContent).join("\n"));
  }

  hide() {
    this.panel.hidden = true;
  }

  /** @param {string} text For a screen reader. */
  say(text) {
    if (this.spoken.textContent !== text) this.spoken.textContent = text;
  }
}
