/** Bundles: many files in one download. See nn_site/runtime/bundles.py. */
export interface Files {
  mkdirTree(path: string): void;
  writeFile(path: string, data: Uint8Array, options: object): void;
}
export type Bundle = Map<string, Uint8Array<ArrayBuffer>>;

export const bytes = async (response: Response) =>
  new Uint8Array(await response.arrayBuffer());

/** The files in a line of JSON, {path: size}, followed by their contents. */
export function parse(whole: Uint8Array<ArrayBuffer>): Bundle {
  let start = whole.indexOf(10) + 1;
  const header = new TextDecoder().decode(whole.subarray(0, start));
  const sizes = Object.entries(JSON.parse(header) as Record<string, number>);
  return new Map(
    sizes.map(([path, size]) => [path, whole.subarray(start, (start += size))]),
  );
}

export async function readBundle({ body }: Response): Promise<Bundle> {
  const inflated = body!.pipeThrough(new DecompressionStream("gzip"));
  return parse(await bytes(new Response(inflated)));
}

export function unpack(files: Files, bundle: Bundle): void {
  const folders = [...bundle.keys()].map((path) =>
    path.slice(0, path.lastIndexOf("/")),
  );
  for (const folder of new Set(folders)) files.mkdirTree(folder);
  for (const [path, data] of bundle)
    files.writeFile(path, data, { canOwn: true });
}
