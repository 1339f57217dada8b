// The part of AG Grid that the studio uses.
declare module "nicegui-aggrid" {
  export interface GridApi {
    setGridOption(name: "columnDefs" | "rowData", value: object[]): void;
    refreshCells(options?: { force: boolean }): void;
    getRowNode(id: string): { rowIndex: number | null } | undefined;
    ensureIndexVisible(index: number): void;
    ensureColumnVisible(id: string): void;
  }
  export const AllCommunityModule: object;
  export const ModuleRegistry: { registerModules(modules: object[]): void };
  export const themeQuartz: { withParams(params: object): object };
  export function createGrid(element: HTMLElement, options: object): GridApi;
}
