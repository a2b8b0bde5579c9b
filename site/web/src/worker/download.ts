/** Fetching the runtime's files, in a worker or, from disk, under Node. */
import type * as NodeFiles from "node:fs";

/** How long every open download may stay silent before we give up. */
const PATIENCE_MS = 30_000;

export const underNode = import.meta.url.startsWith("file:");
let disk: typeof NodeFiles | undefined;

async function request(url: string, signal: AbortSignal): Promise<Response> {
  if (!underNode) return fetch(url, { signal });
  const name = "node:fs"; // in a variable, so that the bundler leaves it alone
  disk ??= (await import(name)) as typeof NodeFiles;
  return new Response(disk.readFileSync(new URL(url)));
}

/** A file's bytes at once, since Python's `import` cannot wait. */
export function downloadNow(url: string): Uint8Array {
  if (disk) return new Uint8Array(disk.readFileSync(new URL(url)));
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.timeout = PATIENCE_MS;
  request.send();
  if (request.status !== 200) throw new Error(`status ${request.status}`);
  return new Uint8Array(request.response as ArrayBuffer);
}

export function downloadError(url: string, cause: unknown): Error {
  return new Error(
    `Python could not be loaded: ${url.split("/").pop()} did not arrive ` +
      "whole. Check the connection and try again.",
    { cause },
  );
}

/** Downloads that run side by side, and fail together. */
export class Downloads {
  private readonly abort = new AbortController();
  private readonly open = new Set<string>();
  private timer?: ReturnType<typeof setTimeout>;
  private fail!: (error: Error) => void;
  private readonly failure = new Promise<never>((_, reject) => {
    this.fail = reject;
  });

  constructor(private readonly onBytes: (count: number) => void) {}

  /** Fetch `url` and decode it as it arrives. */
  get<T>(url: string, decode: (response: Response) => Promise<T>): Promise<T> {
    const fetched = request(url, this.abort.signal).then(async (response) => {
      if (!response.ok) throw new Error(`status ${response.status}`);
      // A clone is counted: browsers cache compiled WebAssembly only for the
      // response that they made themselves.
      const counted = this.count(response.clone());
      return (await Promise.all([decode(response), counted]))[0];
    });
    return this.watch(url, fetched);
  }

  script<T>(url: string): Promise<T> {
    return this.watch(url, import(url) as Promise<T>);
  }

  private async count(response: Response): Promise<void> {
    const reader = response.body!.getReader();
    for (let part; !(part = await reader.read()).done;) {
      this.onBytes(part.value.length);
      this.restartTimer();
    }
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
