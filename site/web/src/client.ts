/** The page's end of the worker: started on demand, replaced if it dies. */
import { proxy, wrap } from "comlink";
import { newWorker, pythonUrls } from "./assets";
import type { Api } from "./worker/labs";
import type { Value } from "./worker/runtime";

const DIED = "Python stopped unexpectedly.";

/** Sends the events `progress`, `stopped` and `failed`, each with a detail. */
export class Client extends EventTarget {
  private static current?: Client;

  static shared(): Client {
    return (Client.current ??= new Client());
  }

  private worker = newWorker("labs-worker.js");
  private api = wrap<Api>(this.worker);
  private started: Promise<void>;

  private constructor() {
    super();
    this.worker.onerror = () => this.fail(DIED);
    const listen = (event: string, detail: unknown) => {
      if (event === "crashed") this.crash(detail);
      else this.dispatchEvent(new CustomEvent(event, { detail }));
    };
    this.started = this.api.start(pythonUrls(), proxy(listen));
    this.started.catch((error: Error) => this.fail(error.message));
  }

  /** Calls keep their order. If Python fails, they never settle. */
  host(name: string, ...args: (Value | Uint8Array)[]): Promise<string> {
    return new Promise((resolve) => {
      this.started
        .then(() => this.api.host(name, ...args))
        .then(resolve, (error) => this.crash(error));
    });
  }

  private crash(error: unknown): void {
    if (Client.current !== this) return;
    console.error(error);
    this.fail(DIED);
  }

  private fail(detail: string): void {
    if (Client.current !== this) return;
    Client.current = undefined;
    this.worker.terminate();
    this.dispatchEvent(new CustomEvent("failed", { detail }));
  }
}
