/**
 * One lab's conversation with Python, held so that it can outlive the worker:
 * a checkpoint from time to time, and the actions since. See
 * nn_browser/checkpoint.py.
 */
import { client } from "./client";
import { parseFrame, type LabParts, type Reply } from "./frame";

type Frame = Partial<LabParts> & {
  reply?: Reply;
  refused?: boolean;
  /** Given for an action that no checkpoint covers: those it makes needless. */
  replaces?: string[];
};

interface Action {
  name: string;
  args: (string | Uint8Array)[];
  /** Until Python has answered. */
  resolve?: (reply?: Reply) => void;
  replaces?: string[];
  /** Whether a worker has died on it before. */
  suspect?: boolean;
}

// Large checkpoints are taken rarely, so that they never slow training down.
const LEAST_WAIT_MS = 2000;
const CHARACTERS_A_MS = 500;

let lastKey = 0;

export class Session {
  readonly key = ++lastKey;
  /** Python's own, whatever has since become of the worker. */
  state: LabParts["state"] = "loading";
  private link = "";
  private lasting: Action[] = [];
  private checkpoint = "";
  private recent: Action[] = [];
  private timer?: ReturnType<typeof setTimeout>;

  /** `opening` is the lab's name, its preset, a query string and a hash. */
  constructor(
    private opening: string[],
    private signal: AbortSignal,
    private show: (news: Partial<LabParts>) => void,
  ) {
    signal.addEventListener("abort", () => {
      clearTimeout(this.timer);
      void client.host("close_lab", this.key);
    });
  }

  /** In a new worker, this goes through all that led to the present. */
  async open(): Promise<void> {
    const done = this.recent.filter((action) => !action.resolve);
    const waiting = this.recent.filter((action) => action.resolve);
    if (waiting[0]?.suspect) this.finish(waiting.shift()!, { refused: true });
    const again = (actions: Action[]) =>
      actions.map(({ name, args }) => this.call("act", name, ...args));
    const steps = Promise.all([
      this.call("open_lab", ...this.opening),
      ...again(this.lasting),
      ...(this.checkpoint ? [this.call("resume", this.checkpoint)] : []),
      ...again(done),
    ]);
    for (const action of waiting) void this.send(action);
    // As one frame, so that none of the steps is ever on show.
    const frames = await steps;
    if (waiting[0]) waiting[0].suspect = true;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.take(Object.assign({}, ...frames) as Frame);
  }

  /** If Python is down, the answer comes once it is back. */
  act(name: string, ...args: Action["args"]): Promise<Reply | undefined> {
    return new Promise((resolve) => {
      const action = { name, args, resolve };
      this.recent.push(action);
      void this.send(action);
    });
  }

  async frame(): Promise<void> {
    this.take(await this.call("frame"));
  }

  private async call(name: string, ...args: Action["args"]): Promise<Frame> {
    if (this.signal.aborted) return {};
    return parseFrame<Frame>(await client.host(name, this.key, ...args));
  }

  private async send(action: Action): Promise<void> {
    const frame = await this.call("act", action.name, ...action.args);
    this.finish(action, frame);
    this.take(frame);
    this.plan();
  }

  private finish(action: Action, frame: Frame): void {
    action.resolve!(frame.reply);
    action.resolve = undefined;
    action.replaces = frame.replaces;
    // A lab comes back paused, in case it was training that broke it.
    const starts = frame.state === "running" && !frame.replaces;
    if (frame.refused || starts)
      this.recent = this.recent.filter((other) => other !== action);
  }

  private take(frame: Frame): void {
    const wasRunning = this.state === "running";
    this.state = frame.state ?? this.state;
    this.link = frame.link ?? this.link;
    this.show({ ...frame, reply: undefined } as Frame);
    if (wasRunning && this.state !== "running") void this.save();
  }

  private plan(): void {
    const wait = this.checkpoint.length / CHARACTERS_A_MS;
    this.timer ??= setTimeout(
      () => void this.save(),
      Math.max(LEAST_WAIT_MS, wait),
    );
  }

  private async save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.signal.aborted) return;
    const covered = new Set(this.recent);
    this.checkpoint = await client.host("checkpoint", this.key);
    this.opening = [...this.opening.slice(0, 2), this.link, ""];
    for (const action of this.recent) {
      const { replaces } = action;
      if (!covered.has(action) || !replaces) continue;
      const others = this.lasting.filter((a) => !replaces.includes(a.name));
      this.lasting = [...others, action];
    }
    this.recent = this.recent.filter((action) => !covered.has(action));
    if (this.state === "running") this.plan();
  }
}
