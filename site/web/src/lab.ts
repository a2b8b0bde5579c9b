/** One lab's link to Python: it forwards actions and hands parts to views. */
import { render } from "lit-html";
import { dataFile, fetchData } from "./assets";
import { Client } from "./client";
import { saveFile } from "./files";
import { parseFrame, type LabParts, type Reply } from "./frame";

/** What the build wrote into the page. */
export interface Block {
  lab: string;
  preset: string;
  /** Whether this lab reads and writes the address bar. */
  ownsLink: boolean;
  /** Whether Python waits until the reader first does something. */
  lazy: boolean;
  preview: string;
}

let lastKey = 0;

export class Lab<P extends LabParts = LabParts> {
  readonly parts: P;
  /** Milliseconds between frames, where training needs the time more. */
  rest = 0;
  private key = ++lastKey;
  private client?: Client;
  private watchers: { names: PropertyKey[]; draw: () => void }[] = [];
  private waiting = new Map<string, object | null>();
  private asked = 0; // answers still to come that could change the parts
  private settle: (() => void)[] = [];
  private pulling = false;
  private fetching = false;
  private fetched = new Set<string>();

  constructor(
    readonly root: HTMLElement,
    readonly block: Block,
    readonly signal: AbortSignal,
  ) {
    const own = { progress: null, failure: "", wants: [] };
    this.parts = { ...parseFrame<P>(block.preview), ...own } as unknown as P;
    signal.addEventListener("abort", () => {
      void this.client?.host("close_lab", this.key);
    });
    if (block.lazy) root.dataset.state = this.parts.state;
    else if (block.ownsLink) this.open(location.search, location.hash);
    else this.open();
  }

  /** Start, or after a failure start again, with the same settings. */
  private open(query = "", hash = ""): Client {
    const { signal, block } = this;
    const client = (this.client = Client.shared());
    const on = <T>(event: string, react: (detail: T) => void) =>
      client.addEventListener(
        event,
        (e) => react((e as CustomEvent<T>).detail),
        { signal },
      );
    const progress = (fraction: number) =>
      this.update({ progress: { label: "Starting Python", fraction } });
    on("progress", progress);
    on("stopped", (key) => key === this.key && void this.ask("frame"));
    on("failed", (failure: string) => {
      this.asked = 0;
      this.pulling = false;
      this.waiting.clear();
      this.update({ failure, state: "failed", progress: null });
      for (const resolve of this.settle.splice(0)) resolve();
    });

    // The baked frame shows the page's preset, which a link may overrule.
    const stale = Boolean(query || hash.includes("="));
    this.root.toggleAttribute("data-stale", stale);
    this.update({ state: "loading", failure: "" });
    progress(0);
    this.retry = () => this.open(query, hash);
    const args = [this.key, block.lab, block.preset, query, hash];
    this.asked += Number(stale);
    void client.host("open_lab", ...args).then((frame) => {
      this.root.removeAttribute("data-stale");
      this.retry = () => this.open(this.parts.link);
      this.update({ progress: null, ...parseFrame<P>(frame) });
      if (stale) this.answered();
    });
    return client;
  }

  retry: () => unknown = () => {};

  /** Call `draw` now, and whenever one of these parts changes. */
  watch(names: (keyof P)[], draw: (parts: P) => void): void {
    this.watchers.push({ names, draw: () => draw(this.parts) });
    draw(this.parts);
  }

  /** Draw again whatever shows this part. */
  redraw(name: keyof P): void {
    this.update({ [name]: this.parts[name] });
  }

  /** An element that is kept filled with a lit-html template. */
  view(names: (keyof P)[], template: (parts: P) => unknown): HTMLElement {
    const element = document.createElement("div");
    element.className = "nn-view";
    this.watch(names, (parts) => render(template(parts), element));
    return element;
  }

  /** `content`, unless the link's `hide` lists `name`. */
  unless(name: string, content: unknown): HTMLElement {
    return this.view(["hide"], (p) => (p.hide.includes(name) ? "" : content));
  }

  /** Call the lab's `on_<action>`. Before Python is ready, it is kept. */
  async act<R = Reply>(action: string, details = {}, file?: Uint8Array) {
    this.asked++;
    const files = file ? [file] : [];
    const args = [action, JSON.stringify(details), ...files];
    const reply = await this.ask("act", ...args);
    this.answered();
    if (reply?.download) saveFile(reply.download.name, reply.download.data);
    return reply as R | undefined;
  }

  /** For pointing and dragging: of those not yet sent, only the last goes. */
  follow(action: string, details: object): void {
    const underWay = this.waiting.has(action);
    this.waiting.set(action, underWay ? details : null);
    if (underWay) return;
    void this.act(action, details).then(() => {
      const next = this.waiting.get(action);
      this.waiting.delete(action);
      if (next) this.follow(action, next);
    });
  }

  /** The parts, once they reflect the link and every action so far. */
  async settled(): Promise<P> {
    if (this.asked && !this.parts.failure)
      await new Promise<void>((resolve) => this.settle.push(resolve));
    return this.parts;
  }

  private answered(): void {
    if (--this.asked) return;
    for (const resolve of this.settle.splice(0)) resolve();
  }

  private async ask(name: string, ...args: (string | Uint8Array)[]) {
    if (this.signal.aborted) return;
    const client = this.client ?? this.open();
    const text = await client.host(name, this.key, ...args);
    const { reply, ...news } = parseFrame<P>(text);
    this.update(news);
    return reply;
  }

  private update(news: Partial<P> | Partial<LabParts>): void {
    if (this.signal.aborted) return;
    Object.assign(this.parts, news);
    if ("link" in news && this.block.ownsLink) this.writeLink();
    for (const { names, draw } of this.watchers)
      if (names.some((name) => name in news)) draw();
    if (news.state) this.root.dataset.state = news.state;
    if (this.parts.wants.length) void this.fetchWants();
    else if (this.parts.state === "running") this.pull();
  }

  /** Ask for frames at the pace of the screen, so a hidden tab gets none. */
  private pull(): void {
    if (this.pulling) return;
    this.pulling = true;
    requestAnimationFrame(() => {
      void this.ask("frame").then(async () => {
        if (this.rest) await new Promise((go) => setTimeout(go, this.rest));
        this.pulling = false;
        if (this.parts.state === "running") this.pull();
      });
    });
  }

  private async fetchWants(): Promise<void> {
    if (this.fetching) return;
    this.fetching = true;
    const size = (names: string[]) =>
      names.reduce((sum, name) => sum + dataFile(name).size, 0);
    let before = 0;
    while (this.parts.wants.length && !this.signal.aborted) {
      const [name] = this.parts.wants;
      const total = before + size(this.parts.wants);
      const label = `Downloading data (${(total / 1e6).toFixed(1)} MB)`;
      // If a file is wanted again, the browser's copy may be a damaged one.
      const cache = this.fetched.has(name) ? "reload" : "default";
      this.fetched.add(name);
      const file = await fetchData(name, cache, (received) => {
        const fraction = (before + received) / total;
        this.update({ progress: { label, fraction } });
      }).catch(() => undefined);
      before += size([name]);
      await Promise.race([
        this.act(file ? "receive" : "missed", { name }, file),
        this.settled(), // which a dead worker also ends
      ]);
      if (this.parts.failure) break;
    }
    this.update({ progress: null, wants: [] });
    this.fetching = false;
  }

  private writeLink(): void {
    const url = new URL(location.href);
    url.search = this.parts.link;
    if (url.hash.includes("=")) url.hash = ""; // it is now in the query
    try {
      history.replaceState(history.state, "", url);
    } catch {
      // Safari allows only a few changes a second, which a slider exceeds.
      setTimeout(() => this.signal.aborted || this.writeLink(), 500);
    }
  }
}
