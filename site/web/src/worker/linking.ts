/** Joining more WebAssembly to Python: NumPy's extensions, and our loops. */
import type { Bundle } from "./bundle";

/** What Emscripten links Python against, and extension modules too. */
export type Linkage = {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
};

/** Emscripten's dynamic linker. */
export interface Linker {
  /** The address of every symbol. */
  GOT: Record<string, WebAssembly.Global>;
  /** Where `dlopen` looks before it reads a file. */
  preloadedWasm: Record<string, unknown>;
  loadWebAssemblyModule(
    module: WebAssembly.Module,
    flags: { nodelete: boolean },
    path: string,
    scope: object,
  ): unknown;
}

type Extension = [path: string, module: WebAssembly.Module];

/**
 * Compile a bundle's extension modules on other threads. Each leaves an empty
 * file behind, for `import` to find.
 */
export function takeExtensions(bundle: Bundle): Promise<Extension[]> {
  const files = [...bundle].filter(([path]) => path.endsWith(".so"));
  return Promise.all(
    files.map(async ([path, code]): Promise<Extension> => {
      bundle.set(path, new Uint8Array());
      return [path, await WebAssembly.compile(code)];
    }),
  );
}

export function linkExtensions(linker: Linker, extensions: Extension[]): void {
  // After each module, the linker searches all of its symbols for any without
  // an address. Python's have one: inherited, they are found but not searched.
  const { GOT: symbols } = linker;
  const python = Object.create(null) as typeof symbols;
  for (const name in symbols) {
    python[name] = symbols[name];
    delete symbols[name];
  }
  Object.setPrototypeOf(symbols, python);

  for (const [path, module] of extensions)
    linker.preloadedWasm[path] = linker.loadWebAssemblyModule(
      module,
      { nodelete: true },
      path,
      {},
    );
}

/** Put the loops where C can call them: {name: function pointer}. */
export function linkLoops(
  loops: BufferSource,
  linkage: Linkage,
  workspace: number,
): string {
  const { memory, __indirect_function_table: table } = linkage;
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(loops), {
    env: { memory, table, workspace },
  });
  const pointers = Object.entries(exports).map(([name, loop]) => {
    const pointer = table.grow(1);
    table.set(pointer, loop);
    return [name, pointer];
  });
  return JSON.stringify(Object.fromEntries(pointers));
}
