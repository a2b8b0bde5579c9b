/** The worker that all of a page's labs share. It trains between messages. */
import { expose } from "comlink";
import { startPython, type Python, type Value } from "./runtime";

export interface Events {
  progress(fraction: number): void;
  stopped(key: number): void;
  crashed(message: string): void;
}
type Tell = <E extends keyof Events>(
  event: E,
  value: Parameters<Events[E]>[0],
) => void;

let python: Python;
let tell: Tell;
let timer: ReturnType<typeof setTimeout> | undefined;
let queued = false;

// Unlike a timer, a message to oneself is never delayed or throttled.
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => {
  queued = false;
  try {
    const { stopped, wait } = JSON.parse(
      python.call("nn_browser.host.work") as string,
    ) as { stopped: number[]; wait: number | null };
    for (const key of stopped) tell("stopped", key);
    if (wait === 0) work();
    else if (wait !== null) timer = setTimeout(work, wait * 1000);
  } catch (error) {
    tell("crashed", String(error));
  }
};

function work(): void {
  clearTimeout(timer);
  if (!queued) port2.postMessage(null);
  queued = true;
}

const api = {
  async start(urls: { runtime: string; sources: string }, listener: Tell) {
    tell = listener;
    python = await startPython(urls, (fraction) => tell("progress", fraction), {
      onFile: (...downloaded) => postMessage({ downloaded }),
    });
  },
  /** Call one of nn_browser.host's functions, and get its frame. */
  host(name: string, ...args: (Value | Uint8Array)[]): string {
    const frame = python.call(`nn_browser.host.${name}`, ...args) as string;
    if (name === "act") work();
    return frame;
  },
  memoryBytes: () => python.memoryBytes(),
};

export type Api = typeof api;
expose(api);
