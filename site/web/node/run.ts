/** Runs the Python on standard input in the runtime that the site ships. */
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";
import { type Options, startPython } from "../src/worker/runtime";

interface Job extends Options {
  runtime: string;
  sources: string;
  code: string;
}

// Without a `require`, Pyodide imports a WebSocket package that it never uses.
globalThis.require = createRequire(import.meta.url);

try {
  const job = JSON.parse(await text(process.stdin)) as Job;
  const python = await startPython(job, undefined, job);
  process.stdout.write(python.call("nn_boot.run", job.code) as string);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
