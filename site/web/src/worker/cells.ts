/** The worker that runs a page's cells. Stop ends it, so labs have another. */
import { startPython, type Python } from "./runtime";

/** Well short of what would make a small laptop close the whole tab. */
const MOST_BYTES = 2 ** 30;

export interface Request {
  urls: { runtime: string; sources: string };
  job: string;
}
export type Report =
  | { progress: number }
  | { output: string }
  /** `bloated`: the heap never shrinks, so it is time for a new worker. */
  | { end: string; bloated: boolean }
  | { failure: string };

const report = (message: Report) => postMessage(message);
let python: Python | undefined;

async function start(urls: Request["urls"]): Promise<Python> {
  const started = await startPython(urls, (progress) => report({ progress }), {
    listen: (output) => report({ output }),
    mostBytes: MOST_BYTES,
    onFile: (url, blob) => postMessage({ downloaded: [url, blob()] }),
  });
  started.call("nn_boot.catch_up");
  return started;
}

onmessage = async ({ data: { urls, job } }: MessageEvent<Request>) => {
  try {
    python ??= await start(urls);
  } catch (error) {
    return report({ failure: (error as Error).message });
  }
  report({ progress: Infinity });
  try {
    const end = python.call("nn_browser.cells.runner.run_in_worker", job);
    const bloated = python.memoryBytes() > MOST_BYTES / 4;
    report({ end: end as string, bloated });
  } catch (error) {
    console.error(error);
    report({
      failure:
        "Python stopped unexpectedly, perhaps from endless recursion or lack " +
        "of memory. Your code is kept, and Run starts Python again.",
    });
  }
};
