/** Fetching the runtime's files, in a worker or, from disk, under Node. */
import type * as NodeFiles from "node:fs";
import { PATIENCE_MS } from "../transfer";

/** Making the blob copies the file, so the listener chooses when. */
export type OnFile = (url: string, blob: () => Blob) => void;

export const underNode = import.meta.url.startsWith("file:");
let disk: typeof NodeFiles | undefined;

async function request(url: string, options: RequestInit): Promise<Response> {
  if (!underNode) return fetch(url, options);
  const name = "node:fs"; // in a variable, so that the bundler leaves it alone
  disk ??= (await import(name)) as typeof NodeFiles;
  return new Response(disk.readFileSync(new URL(url)));
}

function downloadError(url: string, cause: unknown): Error {
  return new Error(
    `Python could not be loaded: ${url.split("/").pop()} did not arrive ` +
      "whole. Check the connection and try again.",
    { cause },
  );
}

/**
 * Downloads that run side by side, and fail together. A second try goes round
 * the browser's cache, which may hold the damaged copy.
 */
export class Downloads {
  private readonly abort = new AbortController();
  private readonly open = new Set<string>();
  private timer?: ReturnType<typeof setTimeout>;
  private fail!: (error: Error) => void;
  private readonly failure = new Promise<never>((_, reject) => {
    this.fail = reject;
  });
  private readonly asked = new Set<string>();

  constructor(
    private readonly onBytes: (count: number) => void,
    private readonly onFile?: OnFile,
  ) {}

  /** Fetch `url` and decode it as it arrives. */
  get<T>(
    url: string,
    decode: (response: Response) => Promise<T>,
    cache: RequestCache = "default",
  ): Promise<T> {
    const attempt = async (cache: RequestCache) => {
      const response = await request(url, { cache, signal: this.abort.signal });
      if (!response.ok) throw new Error(`status ${response.status}`);
      // A clone is counted: browsers cache compiled WebAssembly only for the
      // response that they made themselves.
      const counted = this.count(response.clone());
      const [decoded, chunks] = await Promise.all([decode(response), counted]);
      const type = response.headers.get("Content-Type") ?? "";
      this.onFile?.(url, () => new Blob(chunks, { type }));
      return decoded;
    };
    return this.watch(
      url,
      attempt(cache).catch(() => attempt("reload")),
    );
  }

  script<T>(url: string): Promise<T> {
    const again = async () => {
      await this.get(url, (response) => response.blob(), "reload");
      return import(`${url}#again`) as Promise<T>; // a failure is remembered
    };
    return this.watch(url, (import(url) as Promise<T>).catch(again));
  }

  /** A file's bytes at once, since Python's `import` cannot wait. */
  now(url: string): Uint8Array {
    if (disk) return new Uint8Array(disk.readFileSync(new URL(url)));
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    if (this.asked.has(url))
      request.setRequestHeader("Cache-Control", "no-cache");
    this.asked.add(url);
    request.responseType = "arraybuffer";
    request.timeout = PATIENCE_MS;
    request.send();
    if (request.status !== 200) throw new Error(`status ${request.status}`);
    this.onFile?.(url, () => new Blob([request.response as ArrayBuffer]));
    return new Uint8Array(request.response as ArrayBuffer);
  }

  private async count(response: Response): Promise<BlobPart[]> {
    const reader = response.body!.getReader();
    const chunks = [];
    for (let part; !(part = await reader.read()).done;) {
      chunks.push(part.value);
      this.onBytes(part.value.length);
      this.restartTimer();
    }
    return chunks;
  }

  private async watch<T>(url: string, work: Promise<T>): Promise<T> {
    this.open.add(url);
    this.restartTimer();
    try {
      return await Promise.race([work, this.failure]);
    } catch (cause) {
      this.giveUp(url, cause);
      return await this.failure;
    } finally {
      this.open.delete(url);
      this.restartTimer();
    }
  }

  private giveUp(url: string, cause: unknown): void {
    this.fail(downloadError(url, cause));
    this.abort.abort();
  }

  private restartTimer(): void {
    clearTimeout(this.timer);
    const [url] = this.open;
    if (url) this.timer = setTimeout(() => this.giveUp(url, null), PATIENCE_MS);
  }
}
