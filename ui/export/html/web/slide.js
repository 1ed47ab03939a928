/* global part, centreOf, FigureView */
/* exported SlideView */

const narrowScreen = matchMedia("(max-width: 700px)");

/** @type {Record<string, [number, number] | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {string} base64
 * @returns {Promise<{ pieces: string[], states: Record<string, State> }>}
 */
async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const deflated = /** @type {ReadableStream} */ (new Response(bytes).body);
  const pieces = (await new Response(deflated.pipeThrough(new DecompressionStream("deflate"))).text()).split("\n");
  return { pieces, states: JSON.parse(pieces[pieces.length - 1]) };
}

/** One slide: its widgets choose among the states that were computed at export. */
class SlideView {
  /**
   * @param {HTMLElement} section
   * @param {Readout} readout
   */
  constructor(section, readout) {
    this.section = section;
    this.readout = readout;
    this.heading = part(section, "h2", HTMLElement);
    this.controls = part(section, ".controls", HTMLFieldSetElement);
    this.figure = new FigureView(part(section, "figure > svg", SVGSVGElement));
    this.stops = (section.dataset.stops || "").split(",").filter(Boolean).map(Number);
    this.changed = false;
    /** @type {string[]} */
    this.pieces = [];
    /** @type {Record<string, State>} */
    this.states = {};
    /** @type {DOMPoint | undefined} */
    this.pinned = undefined;
    /** @type {Promise<void> | undefined} */
    this.loading = undefined;
  }

  load() {
    this.loading = this.loading || this.unpackAndListen();
    return this.loading;
  }

  async unpackAndListen() {
    Object.assign(this, await unpack(part(this.section, "script", HTMLScriptElement).text));
    const { svg } = this.figure;
    const answer = part(this.section, ".answer", HTMLDetailsElement);
    // Where there is an answer, it is the first dimension.
    const followAnswer = () => (answer.hidden ? this.draw() : this.choose(0, Number(answer.open)));
    answer.addEventListener("toggle", followAnswer);
    this.controls.addEventListener("input", (event) => this.follow(event.target));
    svg.addEventListener("pointermove", (event) => event.pointerType === "mouse" && this.hover(event));
    svg.addEventListener("pointerleave", () => this.tell());
    svg.addEventListener("click", (event) => this.press(this.figure.pointOf(event)));
    svg.addEventListener("keydown", (event) => this.steer(event) && event.preventDefault());
    narrowScreen.addEventListener("change", () => {
      this.pinned = undefined;
      this.draw();
    });
    this.controls.disabled = false;
    followAnswer();
  }

  /** @param {EventTarget | null} widget */
  follow(widget) {
    if (widget instanceof HTMLSelectElement) this.choose(Number(widget.dataset.dimension), widget.selectedIndex);
    else if (widget instanceof HTMLInputElement)
      this.choose(Number(widget.dataset.dimension), Number(widget.type === "checkbox" ? widget.checked : widget.value));
  }

  /**
   * @param {number} dimension
   * @param {number} stop
   */
  stopsWith(dimension, stop) {
    return this.stops.map((own, index) => (index === dimension ? stop : own));
  }

  /**
   * @param {number} dimension
   * @param {number} stop
   */
  choose(dimension, stop) {
    this.changed = this.changed || stop !== this.stops[dimension];
    this.stops = this.stopsWith(dimension, stop);
    this.draw();
  }

  draw() {
    const state = this.states[this.changed ? this.stops.join() : ""];
    const words = {
      h2: state.title,
      ".notices": state.notices,
      ".caption": state.caption,
      ".answer p": state.answer,
      ".notes p": state.notes,
    };
    for (const [selector, text] of Object.entries(words)) part(this.section, selector, HTMLElement).textContent = text;
    this.setWidgets(state);

    const { figure } = this;
    figure.draw(
      narrowScreen.matches ? state.narrow : state.wide,
      this.pieces,
      (choice) => this.stopsWith(...choice).join() in this.states,
    );
    const description = state.description === undefined ? "" : JSON.parse(this.pieces[state.description]).text;
    figure.svg.setAttribute("aria-label", description || state.notices);
    const answers = figure.spots.length + figure.blocks.length > 0;
    part(this.section, ".hint", HTMLElement).hidden = !figure.blocks.length && !figure.spots.some((spot) => spot.text);
    figure.svg.tabIndex = answers ? 0 : -1;
    figure.svg.setAttribute("aria-describedby", answers ? "keys" : "");
    this.tell();
  }

  /** @param {State} state */
  setWidgets(state) {
    for (const widget of this.controls.elements) {
      if (!(widget instanceof HTMLInputElement || widget instanceof HTMLSelectElement)) continue;
      const dimension = Number(widget.dataset.dimension);
      const stop = this.stops[dimension];
      if (widget instanceof HTMLSelectElement) {
        widget.selectedIndex = stop;
      } else if (widget.type === "checkbox") {
        widget.checked = stop === 1;
      } else {
        widget.value = String(stop);
        widget.setAttribute("aria-valuetext", state.readouts[dimension]);
        if (widget.nextElementSibling) widget.nextElementSibling.textContent = state.readouts[dimension];
      }
    }
  }

  /**
   * Tells of what the pointer is over, or else of what is pinned.
   * @param {Target} [hovered]
   */
  tell(hovered) {
    if (!this.section.classList.contains("current")) return;
    const pinned = this.pinned && this.figure.targetAt(this.pinned);
    const passing = hovered && String(hovered.area) !== String(pinned?.area);
    const target = passing ? hovered : pinned;
    const ring = this.figure.light(target);
    if (target && ring) this.readout.show(target, ring.getBoundingClientRect(), !passing);
    else this.readout.hide();
  }

  /** @param {MouseEvent} event */
  hover(event) {
    const target = this.figure.targetAt(this.figure.pointOf(event));
    this.figure.svg.classList.toggle("pointing", Boolean(target));
    this.tell(target);
  }

  /** @param {DOMPoint | undefined} point */
  pin(point) {
    const target = point && this.figure.targetAt(point);
    this.pinned = target && point;
    this.tell();
  }

  /** @param {DOMPoint} point */
  press(point) {
    const target = this.figure.targetAt(point);
    const again = this.pinned && String(this.figure.targetAt(this.pinned)?.area) === String(target?.area);
    this.pin(again && !target?.chooses ? undefined : point);
    if (target?.chooses) this.choose(...target.chooses);
  }

  /**
   * Enter goes into the figure and the arrows go through it. Returns whether the key was used.
   * @param {KeyboardEvent} event
   */
  steer(event) {
    const direction = arrows[event.key];
    const target = this.pinned && this.figure.targetAt(this.pinned);
    if (event.key === "Enter" && this.pinned && target) {
      this.press(this.pinned);
    } else if (event.key === "Enter") {
      this.pin(this.figure.pointBeyond(new DOMPoint(), 1, 1));
    } else if (direction && this.pinned && target) {
      this.pin(this.figure.pointBeyond(centreOf(target.area), ...direction) || this.pinned);
    } else {
      return false;
    }
    this.figure.lights.lastElementChild?.scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }
}
