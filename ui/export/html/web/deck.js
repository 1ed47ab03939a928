/* global part, Readout, SlideView */

const zooms = [1, 1.5, 2, 3, 5];
const shortestSwipe = 60;

/** Steps through the slides, by keys, buttons, swipes and the address. */
class Deck {
  constructor() {
    const readout = new Readout();
    this.readout = readout;
    this.slides = Array.from(document.querySelectorAll("section"), (section) => new SlideView(section, readout));
    this.index = 0;
    this.zoom = 0;
    this.list = part(document, "#place select", HTMLSelectElement);
    this.fillList();

    this.list.addEventListener("change", () => this.go(this.list.selectedIndex));
    this.button("back").addEventListener("click", () => this.go(this.index - 1));
    this.button("next").addEventListener("click", () => this.go(this.index + 1));
    this.button("smaller").addEventListener("click", () => this.setZoom(this.zoom - 1));
    this.button("larger").addEventListener("click", () => this.setZoom(this.zoom + 1));
    readout.closer.addEventListener("click", () => this.current.pin(undefined));
    addEventListener("keydown", (event) => this.takeKey(event));
    addEventListener("hashchange", () => this.indexInAddress() !== this.index && this.show(this.indexInAddress()));
    this.listenForSwipes();
    this.show(this.indexInAddress());
  }

  get current() {
    return this.slides[this.index];
  }

  /** @param {string} id */
  button(id) {
    return part(document, `#${id}`, HTMLButtonElement);
  }

  fillList() {
    /** @type {HTMLOptGroupElement | undefined} */
    let group;
    this.slides.forEach((slide, index) => {
      const lesson = part(slide.section, ".lesson", HTMLElement).textContent || "";
      if (lesson !== group?.label)
        group = this.list.appendChild(Object.assign(document.createElement("optgroup"), { label: lesson }));
      group?.append(new Option(`${index + 1}. ${slide.heading.textContent}`));
    });
  }

  /** @param {number} index */
  within(index) {
    return Math.max(0, Math.min(index, this.slides.length - 1));
  }

  indexInAddress() {
    return this.within((parseInt(location.hash.slice(1), 10) || 1) - 1);
  }

  /** @param {number} index */
  go(index) {
    if (this.within(index) === this.index) return;
    this.show(this.within(index));
    // The browser's Back then leaves the page, and doesn't retrace every step.
    location.replace(`#${this.index + 1}`);
  }

  /** @param {number} index */
  show(index) {
    this.current.pin(undefined);
    this.setZoom(0);
    this.current.section.classList.remove("current");
    this.index = index;
    this.current.section.classList.add("current");
    scrollTo(0, 0);

    const place = `${index + 1} / ${this.slides.length}`;
    part(document, "#place > span", HTMLElement).textContent = place;
    this.readout.say(`${place}: ${this.current.heading.textContent}`);
    this.list.selectedIndex = index;
    this.button("back").disabled = index === 0;
    this.button("next").disabled = index === this.slides.length - 1;
    // With its neighbours unpacked, a step shows the layout for this screen at once.
    this.current.load().then(() => [1, -1].forEach((step) => this.slides[this.within(index + step)].load()));
  }

  /**
   * What was in the middle stays there.
   * @param {number} zoom
   */
  setZoom(zoom) {
    const frame = part(this.current.section, "figure", HTMLElement);
    const { clientWidth: width, clientHeight: height } = frame;
    const growth = zooms[zoom] / zooms[this.zoom];
    const left = (frame.scrollLeft + width / 2) * growth - width / 2;
    const top = (frame.scrollTop + height / 2) * growth - height / 2;
    frame.style.setProperty("--zoom", String(zooms[zoom]));
    frame.scrollTo(left, top);
    this.zoom = zoom;
    this.button("smaller").disabled = zoom === 0;
    this.button("larger").disabled = zoom === zooms.length - 1;
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    if (event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.key === "Escape") this.current.pin(undefined);
    const [before, after] = [this.index - 1, this.index + 1];
    const inWidget = event.target instanceof Element && event.target.matches("[type=range], select");
    /** @type {Record<string, number | undefined>} */
    const targets = {
      PageUp: before,
      PageDown: after,
      ...(inWidget ? {} : { ArrowLeft: before, ArrowRight: after, Home: 0, End: this.slides.length - 1 }),
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    this.go(target);
  }

  /** A finger that moves a slider or pans a magnified figure isn't swiping. */
  listenForSwipes() {
    /** @type {Touch | undefined} */
    let start;
    addEventListener("touchstart", ({ touches, target }) => {
      const busy = this.zoom > 0 ? "input, nav, figure" : "input, nav";
      const pinched = (visualViewport?.scale || 1) > 1.01;
      const free = touches.length === 1 && !pinched && target instanceof Element && !target.closest(busy);
      start = free ? touches[0] : undefined;
    });
    addEventListener("touchend", ({ changedTouches: [end] }) => {
      if (!start) return;
      const [right, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
      start = undefined;
      if (Math.abs(right) > Math.max(shortestSwipe, 2 * Math.abs(down))) this.go(this.index - Math.sign(right));
    });
  }
}

// This runs before the slides are read, so the browser lays out only the one that is shown.
document.documentElement.classList.add("live");
addEventListener("DOMContentLoaded", () => new Deck());
