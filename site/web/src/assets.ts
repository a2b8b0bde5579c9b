/** Where the site's own files are, wherever the site is hosted. */
declare const RUNTIME: string; // the folder's name, filled in by the build

/** A file that was built together with this code. */
export const built = (name: string) => new URL(name, import.meta.url).href;

export const pythonUrls = () => ({
  runtime: built(`../${RUNTIME}/`),
  sources: built("sources.zip"),
});

/** Fetch a data file that Python asked for, reporting the bytes so far. */
export async function fetchData(
  name: string,
  cache: RequestCache,
  onProgress: (received: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const { path, size } = dataFile(name);
  const response = await fetch(built(`../${path}`), { cache });
  if (!response.ok) throw new Error(response.statusText);
  const bytes = new Uint8Array(size);
  let received = 0;
  await response.body!.pipeTo(
    new WritableStream({
      write(chunk: Uint8Array) {
        bytes.set(chunk, received);
        onProgress((received += chunk.length));
      },
    }),
  );
  if (received !== size) throw new Error("cut short");
  return bytes;
}

declare const DATA_FILES: Record<string, { path: string; size: number }>;
export const dataFile = (name: string) => DATA_FILES[name];
