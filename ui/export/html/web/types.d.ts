// A slide's data is lines of text. The last is a Record of States by their stops, such as "2,0", with ""
// for the one that the slide opens in. The others are pieces, which are known by their line's number: SVG elements,
// and Spots, Grids, Blocks and descriptions as JSON.

type Rect = [x: number, y: number, width: number, height: number];
/** Pairs of a first piece and a count. */
type Runs = number[];

interface State {
  title: string;
  caption: string;
  notes: string;
  answer: string;
  notices: string;
  /** Each dimension's value in words. */
  readouts: string[];
  /** These three are absent where the step can't be drawn. The notices then say why. */
  description?: number;
  wide?: Drawing;
  narrow?: Drawing;
}

interface Drawing {
  frame: Rect;
  marks: Runs;
  spots: Runs;
  grids: Runs;
}

interface Spot {
  area: Rect;
  text?: string;
  chooses?: [dimension: number, stop: number];
}

/** Where a Block is drawn. */
interface Grid {
  area: Rect;
  block: number;
  /** The area with its labels. */
  labelled?: Rect;
  vertical?: boolean;
}

type Operand = [site: string, firstRow: number, firstColumn: number, lastRow: number, lastColumn: number];

/** Some cells of a matrix. */
interface Block {
  name: string;
  site: string;
  /** Blocks with the same link light each other's cells. */
  link: string;
  /** Their indices in the matrix. */
  rows: number[];
  columns: number[];
  rowLabels: string[];
  columnLabels: string[];
  /** These go row by row, and are empty where the file has no room for them. */
  values: string[];
  workings: string[];
  operands: Operand[][];
}

interface PlacedBlock {
  grid: Grid;
  block: Block;
}

/** What a reader points at: a cell, a spot, or both. */
interface Target {
  area: Rect;
  cell?: { block: Block; row: number; column: number };
  text?: string;
  chooses?: Spot["chooses"];
}

// The TypeScript of Debian 12 is older than this.
declare class DecompressionStream extends TransformStream<Uint8Array, Uint8Array> {
  constructor(format: "deflate");
}
