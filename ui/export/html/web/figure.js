/* global part */
/* exported centreOf, FigureView */

/**
 * @param {Rect} rect
 * @param {DOMPoint} point
 */
function contains([x, y, width, height], point) {
  return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
}

/** @param {Rect} rect */
function centreOf([x, y, width, height]) {
  return new DOMPoint(x + width / 2, y + height / 2);
}

/**
 * The area of some of a block's cells.
 * @param {PlacedBlock} placed
 * @param {number} row
 * @param {number} column
 * @returns {Rect}
 */
function areaOfCells({ grid, block }, row, column, rows = 1, columns = 1) {
  const [x, y, width, height] = grid.area;
  const across = block.columns.length;
  const down = block.rows.length;
  if (grid.vertical) return [x, y + (column * height) / across, width, (columns * height) / across];
  return [x + (column * width) / across, y + (row * height) / down, (columns * width) / across, (rows * height) / down];
}

/**
 * @param {PlacedBlock} placed
 * @param {number} row
 * @param {number} column
 * @returns {Target}
 */
function cellTarget(placed, row, column) {
  return { area: areaOfCells(placed, row, column), cell: { block: placed.block, row, column } };
}

/**
 * The first place and the count of the indices that lie from `first` to `last`.
 * @param {number[]} indices
 * @param {number} first
 * @param {number} last
 */
function spanWithin(indices, first, last) {
  const inside = indices.map((index) => index >= first && index <= last);
  const start = inside.indexOf(true);
  return [start, start < 0 ? 0 : inside.lastIndexOf(true) + 1 - start];
}

/** Shows a Drawing, finds what is at a point of it, and lights that. */
class FigureView {
  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    this.marks = part(svg, ".marks", SVGGElement);
    this.lights = part(svg, ".lights", SVGGElement);
    /** @type {Spot[]} */
    this.spots = [];
    /** @type {PlacedBlock[]} */
    this.blocks = [];
  }

  /**
   * @param {Drawing | undefined} drawing
   * @param {string[]} pieces
   * @param {(choice: [number, number]) => boolean} canChoose
   */
  draw(drawing, pieces, canChoose) {
    /** @param {Runs} runs */
    const linesOf = (runs = []) => runs.flatMap((first, i) => (i % 2 ? [] : pieces.slice(first, first + runs[i + 1])));
    if (drawing) this.svg.setAttribute("viewBox", drawing.frame.join(" "));
    // The only markup that the script sets. The exporter wrote it, with all text escaped.
    this.marks.innerHTML = linesOf(drawing?.marks).join("");
    this.spots = linesOf(drawing?.spots)
      .map((line) => /** @type {Spot} */ (JSON.parse(line)))
      .filter((spot) => !spot.chooses || canChoose(spot.chooses));
    this.blocks = linesOf(drawing?.grids).map((line) => {
      const grid = /** @type {Grid} */ (JSON.parse(line));
      return { grid, block: JSON.parse(pieces[grid.block]) };
    });
  }

  /** @param {MouseEvent} event */
  pointOf(event) {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
  }

  /**
   * What was drawn last is on top.
   * @param {DOMPoint} point
   * @returns {Target | undefined}
   */
  targetAt(point) {
    const spots = this.spots.filter((spot) => contains(spot.area, point)).reverse();
    const chooser = spots.find((spot) => spot.chooses);
    const placed = this.blocks.filter(({ grid }) => contains(grid.area, point)).pop();
    if (!placed) {
      const spot = spots.find(({ text }) => text) || chooser;
      return spot && { ...spot, chooses: chooser?.chooses };
    }
    const [x, y, width, height] = placed.grid.area;
    const down = (point.y - y) / height;
    const along = placed.grid.vertical ? down : (point.x - x) / width;
    const { rows, columns } = placed.block;
    const target = cellTarget(placed, Math.floor(down * rows.length), Math.floor(along * columns.length));
    return { ...target, chooses: chooser?.chooses };
  }

  /**
   * The middle of the nearest target in a direction.
   * @param {DOMPoint} from
   * @param {number} right
   * @param {number} down
   */
  pointBeyond(from, right, down) {
    const cells = this.blocks.flatMap((placed) =>
      placed.block.rows.flatMap((_, row) => placed.block.columns.map((_, column) => areaOfCells(placed, row, column))),
    );
    let nearest;
    let least = Infinity;
    for (const point of cells.concat(this.spots.map((spot) => spot.area)).map(centreOf)) {
      const [dx, dy] = [point.x - from.x, point.y - from.y];
      const ahead = dx * right + dy * down;
      const distance = ahead + 3 * Math.abs(dx * down + dy * right);
      if (ahead > 0.1 && distance < least) [nearest, least] = [point, distance];
    }
    return nearest;
  }

  /**
   * @param {Rect} area
   * @param {string} className
   */
  ring([x, y, width, height], className) {
    const ring = document.createElementNS(this.svg.namespaceURI, "rect");
    for (const [name, value] of Object.entries({ x, y, width, height, rx: 3, class: className }))
      ring.setAttribute(name, String(value));
    return this.lights.appendChild(ring);
  }

  /**
   * Lights the same cell in each linked matrix, its row and column, and the numbers that it is made from.
   * @param {NonNullable<Target["cell"]>} cell
   */
  lightLinked({ block, row, column }) {
    const operands = block.operands[row * block.columns.length + column] || [];
    for (const placed of this.blocks) {
      const other = placed.block;
      for (const [site, firstRow, firstColumn, lastRow, lastColumn] of operands) {
        const [top, rows] = spanWithin(other.rows, firstRow, lastRow);
        const [left, columns] = spanWithin(other.columns, firstColumn, lastColumn);
        if (site === other.site && rows && columns) this.ring(areaOfCells(placed, top, left, rows, columns), "operand");
      }
      const [top, left] = [other.rows.indexOf(block.rows[row]), other.columns.indexOf(block.columns[column])];
      if (other.link !== block.link || top < 0 || left < 0) continue;
      const area = areaOfCells(placed, top, left);
      const { labelled, area: whole } = placed.grid;
      if (labelled) {
        this.ring([labelled[0], area[1], whole[0] + whole[2] - labelled[0], area[3]], "row");
        this.ring([area[0], labelled[1], area[2], whole[1] + whole[3] - labelled[1]], "column");
      }
      if (other !== block) this.ring(area, "cell");
    }
  }

  /**
   * Returns the ring around it.
   * @param {Target | undefined} target
   */
  light(target) {
    this.lights.replaceChildren();
    if (!target) return undefined;
    if (target.cell) this.lightLinked(target.cell);
    this.ring(target.area, "halo");
    return this.ring(target.area, "cell");
  }
}
