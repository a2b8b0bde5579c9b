/** One lab as its views see it: it forwards actions and hands out parts. */
import { dequal } from "dequal";
import { render } from "lit-html";
import { writeLink } from "./address";
import { client } from "./client";
import { saveFile } from "./files";
import { parseFrame, type LabParts, type Reply } from "./frame";
import { Session } from "./session";
import { fetchWants } from "./wants";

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

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const CALM_MS = 1000; // between pictures of training, with reduced motion

export class Lab<P extends LabParts = LabParts> {
  readonly parts: P;
  /** Milliseconds between frames, where training needs the time more. */
  rest = 0;
  private session?: Session;
  private watchers: { names: PropertyKey[]; draw: () => void }[] = [];
  private undrawn = new Set<PropertyKey>();
  private waiting = new Map<string, object | null>();
  private asked = 0; // answers still to come that could change the parts
  private settle: (() => void)[] = [];
  private pulling = false;
  private fetching = false;

  constructor(
    readonly root: HTMLElement,
    readonly block: Block,
    readonly signal: AbortSignal,
  ) {
    const own = { progress: null, failure: "", wants: [] };
    this.parts = { ...parseFrame<P>(block.preview), ...own } as unknown as P;
    document.addEventListener("visibilitychange", () => this.draw(), {
      signal,
    });
    if (block.lazy) root.dataset.state = this.parts.state;
    else if (block.ownsLink) this.start(location.search, location.hash);
    else this.start();
  }

  private start(query = "", hash = ""): Session {
    const { signal, block, root } = this;
    // The baked frame shows the page's preset, which a link may overrule.
    const stale = Boolean(query || hash.includes("="));
    root.toggleAttribute("data-stale", stale);
    this.asked += Number(stale);
    let opening = true;
    const session = (this.session = new Session(
      [block.lab, block.preset, query, hash],
      signal,
      (news) => {
        this.update(opening ? this.firstNews(news) : news);
        opening = false;
        if (!root.hasAttribute("data-stale")) return;
        root.removeAttribute("data-stale");
        this.answered();
      },
    ));
    const progress = (fraction: number) =>
      this.update({ progress: { label: "Starting Python", fraction } });
    const trouble = (failure: string) => {
      const state = failure ? "failed" : opening ? "loading" : session.state;
      this.update({ failure, state, progress: null });
      if (failure) this.wake();
    };
    const open = () => {
      [opening, this.pulling] = [true, false];
      trouble(client.trouble);
      if (!client.trouble) progress(0);
      void session.open();
    };
    client.on("progress", progress, signal);
    client.on("trouble", trouble, signal);
    client.on(
      "stopped",
      (key) => key === session.key && session.frame(),
      signal,
    );
    client.on("restarted", open, signal);
    open();
    return session;
  }

  /** Most of Python's first frame is on show already, and slow to redraw. */
  private firstNews(frame: Partial<LabParts>): Partial<LabParts> {
    const changed = Object.entries(frame).filter(
      ([name, part]) => !dequal(part, this.parts[name as keyof P]),
    );
    const { link, state } = frame;
    return { ...Object.fromEntries(changed), link, state, progress: null };
  }

  /** Start Python again. Every lab on the page comes back as it was. */
  retry = () => client.restart();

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

  /** Call the lab's `on_<action>`. While Python is not there, it is kept. */
  async act<R = Reply>(action: string, details = {}, file?: Uint8Array) {
    if (this.signal.aborted) return;
    const session = this.session ?? this.start();
    const files = file ? [file] : [];
    this.asked++;
    const reply = await session.act(action, JSON.stringify(details), ...files);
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
    if (!--this.asked) this.wake();
  }

  private wake(): void {
    for (const resolve of this.settle.splice(0)) resolve();
  }

  private update(news: Partial<P> | Partial<LabParts>): void {
    if (this.signal.aborted) return;
    Object.assign(this.parts, news);
    if ("link" in news && this.block.ownsLink)
      writeLink(this.parts.link, this.signal);
    for (const name in news) this.undrawn.add(name);
    this.draw();
    if (news.state) this.root.dataset.state = news.state;
    if (this.parts.wants.length) void this.fetch();
    else if (this.parts.state === "running") this.pull();
  }

  private draw(): void {
    if (document.hidden) return;
    const changed = this.undrawn;
    this.undrawn = new Set();
    for (const { names, draw } of this.watchers)
      if (names.some((name) => changed.has(name))) draw();
  }

  /** Ask for frames at the pace of the screen, so a hidden tab gets none. */
  private pull(): void {
    if (this.pulling) return;
    this.pulling = true;
    const ask = () =>
      requestAnimationFrame(() => {
        void this.session!.frame().then(() => {
          this.pulling = false;
          if (this.parts.state === "running") this.pull();
        });
      });
    const rest = reducedMotion.matches ? CALM_MS : this.rest;
    if (rest) setTimeout(ask, rest);
    else ask();
  }

  private async fetch(): Promise<void> {
    if (this.fetching) return;
    this.fetching = true;
    await fetchWants(this, (progress) => this.update({ progress }));
    this.fetching = false;
    this.update({ progress: null });
  }
}
