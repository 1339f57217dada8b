// The grid as `rulec.editing.tables.model` describes it.

export interface Column {
  kind: "number" | "key" | "cell" | "formula" | "chance";
  name: string;
  label: string;
  about: string;
  choices: string[];
  is_numeric: boolean;
}

export interface Remark {
  severity: string;
  text: string;
}

export interface Row {
  /** This is null once the row is changed here, until the server sends it again. */
  mark: string | null;
  cells: string[];
  remarks: Record<number, Remark>;
  was: Record<number, string>;
  defaults: Record<number, string>;
  is_added: boolean;
}

export interface Note {
  at: number;
  text: string;
  keys: string[];
}

export interface Grid {
  name: string;
  is_own: boolean;
  columns: Column[];
  rows: Row[];
  notes: Note[];
  remarks: Remark[];
}

export interface Spot {
  row: number;
  column: number;
}

export interface Block extends Spot {
  height: number;
  width: number;
}

/** A line on the screen: a row, a note, or with neither the blank line in which a new row is typed. */
export interface Line {
  id: string;
  at: number;
  row?: Row;
  note?: Note;
}
