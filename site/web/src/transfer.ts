/** Fetching a large file, with progress, and without waiting for ever. */

/** How long a download may stay silent before we give up. */
export const PATIENCE_MS = 30_000;

export async function fetchBlob(
  url: string,
  cache: RequestCache,
  onProgress?: (received: number) => void,
): Promise<Blob> {
  const abort = new AbortController();
  const wait = () => setTimeout(() => abort.abort(), PATIENCE_MS);
  let timer = wait();
  try {
    const response = await fetch(url, { cache, signal: abort.signal });
    if (!response.ok) throw new Error(`status ${response.status}`);
    const reader = response.body!.getReader();
    const chunks = [];
    for (let part, received = 0; !(part = await reader.read()).done;) {
      chunks.push(part.value);
      onProgress?.((received += part.value.length));
      clearTimeout(timer);
      timer = wait();
    }
    return new Blob(chunks, {
      type: response.headers.get("Content-Type") ?? "",
    });
  } finally {
    clearTimeout(timer);
  }
}
