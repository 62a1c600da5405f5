// What the page uses of miniquad's gl.js.

declare const canvas: HTMLCanvasElement;
declare const importObject: WebAssembly.Imports;
declare let wasm_memory: WebAssembly.Memory;
declare let wasm_exports: {
  memory: WebAssembly.Memory;
  main(): number;
  frame(): void;
  key_press(codePoint: number): void;
  run_page_tasks(): void;
};
declare function add_missing_functions_stabs(module: WebAssembly.Module): void;
