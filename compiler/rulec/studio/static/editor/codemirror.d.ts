// The parts of CodeMirror 6 that the editor uses, from the bundle that NiceGUI serves.

declare module "nicegui-codemirror" {
  type Extension = unknown;
  interface Facet<Input> {
    of(value: Input): Extension;
  }
  interface Stretch {
    from: number;
    to: number;
  }
  interface Line extends Stretch {
    number: number;
    text: string;
  }
  interface Effect {
    value: object;
    is(type: unknown): boolean;
  }
  interface Field<Value> {
    readonly value?: Value;
  }
  interface Tooltip {
    pos: number;
    end: number;
    create(): { dom: HTMLElement };
  }
  interface Placeable {
    range(from: number, to?: number): Stretch;
  }

  export class Text {
    static of(lines: string[]): Text;
    length: number;
    line(number: number): Line;
    lineAt(at: number): Line;
    sliceString(from: number, to: number): string;
  }
  export class ChangeSet {
    static empty(length: number): ChangeSet;
    static of(changes: (Stretch & { insert: Text })[], length: number): ChangeSet;
    empty: boolean;
    length: number;
    newLength: number;
    compose(next: ChangeSet): ChangeSet;
    map(other: ChangeSet, before?: boolean): ChangeSet;
    mapPos(at: number, side?: number): number;
    iterChanges(each: (from: number, to: number, newFrom: number, newTo: number, text: Text) => void): void;
  }
  export class Transaction {
    static addToHistory: Facet<boolean>;
    state: EditorState;
    changes: ChangeSet;
    docChanged: boolean;
    effects: Effect[];
    annotation(type: unknown): unknown;
    isUserEvent(name: string): boolean;
  }
  export class EditorState {
    static create(config: { doc?: Text; extensions: Extension }): EditorState;
    static readOnly: Facet<boolean>;
    static languageData: Facet<() => object[]>;
    doc: Text;
    readOnly: boolean;
    selection: { main: { head: number } };
    field<Value>(field: Field<Value>): Value;
    update(transaction: object): Transaction;
    wordAt(at: number): Stretch | null;
  }
  export class EditorView {
    constructor(config: { parent: HTMLElement; state: EditorState });
    static contentAttributes: Facet<Record<string, string>>;
    static decorations: { compute(fields: unknown[], from: (state: EditorState) => unknown): Extension };
    static editable: Facet<boolean>;
    static lineWrapping: Extension;
    static updateListener: Facet<(update: ViewUpdate) => void>;
    static domEventHandlers(handlers: { mousedown(event: MouseEvent): boolean }): Extension;
    static scrollIntoView(at: number, options?: { y: string; yMargin: number }): unknown;
    state: EditorState;
    viewport: Stretch;
    dispatch(transaction: object): void;
    focus(): void;
    posAtCoords(point: { x: number; y: number }): number | null;
    scrollSnapshot(): unknown;
    setState(state: EditorState): void;
  }
  export class Compartment {
    of(extension: Extension): Extension;
    reconfigure(extension: Extension): unknown;
  }
  export interface ViewUpdate {
    docChanged: boolean;
    viewportChanged: boolean;
    startState: EditorState;
    state: EditorState;
    transactions: Transaction[];
  }
  export interface CompletionContext {
    state: EditorState;
    pos: number;
    explicit: boolean;
  }
  export interface SyntaxNode extends Stretch {
    name: string;
    parent: SyntaxNode | null;
    getChild(name: string): SyntaxNode | null;
  }

  export const Annotation: { define(): Facet<unknown> };
  export const Decoration: {
    line(spec: object): Placeable;
    mark(spec: object): Placeable;
    set(ranges: Stretch[], sort: boolean): unknown;
  };
  export const HighlightStyle: { define(styles: never[]): unknown };
  export const Prec: { high(extension: Extension): Extension };
  export const StateEffect: { define(): Facet<object> };
  export const StateField: {
    define<Value>(spec: { create(): Value; update(old: Value, transaction: Transaction): Value }): Field<Value>;
  };
  export const ViewPlugin: {
    define<Value>(create: (view: EditorView) => Value, spec: { decorations(value: Value): unknown }): Extension;
  };
  export const basicSetup: Extension;
  export const indentWithTab: object;
  export const isolateHistory: Facet<"full">;
  export const keymap: Facet<object[]>;
  export const languages: { name: string; load(): Promise<Extension> }[];
  export function hoverTooltip(
    source: (view: EditorView, at: number) => Tooltip | null | Promise<Tooltip | null>,
    options: { hideOnChange: boolean },
  ): Extension;
  export function redo(view: EditorView): boolean;
  export function undo(view: EditorView): boolean;
  export function runScopeHandlers(view: EditorView, event: KeyboardEvent, scope: string): boolean;
  export function syntaxHighlighting(style: unknown): Extension;
  export function syntaxTree(state: EditorState): {
    iterate(spec: Stretch & { enter(cursor: { name: string; node: SyntaxNode }): boolean }): void;
  };
}
