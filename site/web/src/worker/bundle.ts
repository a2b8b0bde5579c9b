/** Bundles: many files in one download. See nn_site/runtime/bundles.py. */
export interface Files {
  mkdirTree(path: string): void;
  writeFile(path: string, data: Uint8Array, options: object): void;
}

export const bytes = async (response: Response) =>
  new Uint8Array(await response.arrayBuffer());

export const gunzip = (response: Response) =>
  bytes(
    new Response(response.body!.pipeThrough(new DecompressionStream("gzip"))),
  );

/** Write out a bundle: a line of JSON, {path: size}, then the contents. */
export function unpack(files: Files, bundle: Uint8Array): void {
  let start = bundle.indexOf(10) + 1;
  const header = new TextDecoder().decode(bundle.subarray(0, start));
  const sizes = JSON.parse(header) as Record<string, number>;
  for (const [path, size] of Object.entries(sizes)) {
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bundle.subarray(start, (start += size)), {
      canOwn: true,
    });
  }
}
