// What the server sends and takes. Only the type checker reads this file.

/** x, y, width, height in page pixels. */
export type Box = [number, number, number, number];
export type Point = [number, number];
export type Verdict = "seal" | "not_seal";
export type Brush = "ink" | "not_ink" | "erase";
export type Tool = "move" | "reject" | "box" | Brush;

export interface PageId {
  document: number;
  page: number;
}

export interface Row extends PageId {
  name: string;
  pages: number;
  dropped: boolean;
  corrected: boolean;
  checked: boolean;
  error: string | null;
  rank: { seals: number; certainty: number; colour: boolean } | null;
}

export interface Listing {
  rows: Row[];
  matching: number;
  total: number;
  ranked: number;
}

export interface Seal {
  box: Box;
  shape: "round" | "oval" | "rect" | "other";
  score: number;
  partial: boolean;
  size_mm: [number, number] | null;
  verdict: Verdict | null;
}

/** A box of the user's where the model finds nothing. */
export interface Mark {
  box: Box;
  verdict: Verdict;
}

export interface Page extends PageId {
  name: string;
  pages: number;
  dropped: boolean;
  width: number;
  height: number;
  dpi: number | null;
  colour: boolean;
  model: number;
  seals: Seal[];
  marks: Mark[];
  /** What the model nearly takes for a seal. */
  doubts: Seal[];
  checked: boolean;
  can_undo: boolean;
  can_redo: boolean;
}

export interface Stroke {
  type: Brush;
  points: Point[];
  width: number;
}

/** A "drawn" box is a seal's, and the server shrinks it to the ink. */
export type Edit =
  | Stroke
  | { type: Verdict | "drawn" | "remove"; box: Box }
  | { type: "check"; shown: Box[] }
  | { type: "uncheck" | "undo" | "redo" };

export interface State {
  folder: string;
  upload_limit: number;
  retrained: boolean;
  saved: boolean;
  model_file: string;
}

export interface Score {
  found: number;
  missed: number;
  false_finds: number;
  wrong_pixels: number;
  /** Null unless some pixel is marked as ink. */
  ink_f1: number | null;
}

export interface Figures {
  pages: number;
  before: Score;
  after: Score;
}
