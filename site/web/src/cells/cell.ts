/** A runnable cell, which with a check is an exercise. */
import { html, render } from "lit-html";
import { saveFile } from "../files";
import type { State } from "../frame";
import { Draft } from "./draft";
import { Editor } from "./editor";
import { Output } from "./output";
import * as python from "./python";
import { load, onWorkChange, storageAlert } from "./store";

/** What the build wrote into the page. */
interface Block {
  id: string;
  code: string;
  file: string;
  title?: string;
  check?: string;
  /** Earlier exercises, each with its solution. */
  uses?: { id: string; title: string; url: string; code: string }[];
}

/** Text in which `backticks` mark code. */
const withCode = (text: string) =>
  text.split("`").map((part, i) => (i % 2 ? html`<code>${part}</code>` : part));

const button = (label: string, click: () => void) =>
  html`<button class="nn-button" @click=${click}>${label}</button>`;

class Cell implements python.Listener {
  private draft: Draft;
  private editor: Editor;
  private printed: Output;
  private stage = document.createElement("div");
  private state: State = "ready";
  private loaded = Infinity;
  private ending: python.Ending = {};
  private ran = ""; // the code of the latest run
  private solutionsOnly = false;

  constructor(
    private root: HTMLElement,
    private block: Block,
    signal: AbortSignal,
  ) {
    const draft = (this.draft = new Draft(block.id, block.code));
    const label = `Python code: ${block.title ?? block.id}`;
    const on = { edit: (code: string) => draft.edit(code), run: this.run };
    this.editor = new Editor(draft.read(), label, on, signal);
    this.printed = new Output(signal);
    onWorkChange(() => {
      this.editor.code = draft.read();
      this.draw();
    }, signal);
    signal.addEventListener("abort", this.stop);
    this.stage.className = "nn-stage";
    this.draw();
    root.querySelector(".nn-cell-body")!.replaceChildren(this.stage);
  }

  private earlierExercises() {
    return (this.block.uses ?? []).map((used) => {
      const passed = load(used.id).passed;
      const own = this.solutionsOnly ? undefined : passed;
      return { ...used, passed, own, code: own ?? used.code };
    });
  }

  private run = (): void => {
    this.stop();
    this.printed.clear();
    this.editor.mark();
    [this.state, this.ending, this.loaded] = ["running", {}, Infinity];
    const code = (this.ran = this.editor.code);
    const before = this.earlierExercises();
    python.run({ before, code, check: this.block.check }, this);
    this.draw();
  };

  private stop = (): void => python.stop(this);

  progress(fraction: number): void {
    this.loaded = fraction;
    this.draw();
  }

  output: python.Listener["output"] = (shown) => this.printed.add(shown);

  end(ending: python.Ending): void {
    this.ending = ending;
    this.state = ending.stopped ? "ready" : ending.ok ? "done" : "failed";
    if (this.ran === this.editor.code) this.editor.mark(ending.line);
    if (ending.ok && this.block.check) this.draft.pass(this.ran);
    this.draw();
  }

  private status() {
    if (this.state === "done")
      return this.printed.element.hasChildNodes() || this.block.check
        ? "Finished."
        : "Finished. Use print() to see a value.";
    if (this.state !== "running") return this.ending.stopped;
    if (this.loaded > 1) return "Running…";
    return html`Starting Python
      <progress aria-label="Starting Python" .value=${this.loaded}></progress>`;
  }

  private uses() {
    const used = this.earlierExercises();
    if (!used.length) return "";
    const choose = () => {
      this.solutionsOnly = !this.solutionsOnly;
      this.draw();
    };
    const links = used.map(({ url, title, own }, i) => {
      const whose = own === undefined ? "the solution" : "your answer";
      return html`${i ? ", " : ""}<a href=${url}>${title}</a> (${whose})`;
    });
    const choice = html`<label class="nn-control nn-switch">
      Use only the solutions<input type="checkbox" @change=${choose} />
    </label>`;
    return html`<div class="nn-uses">
      <p>Runs first: ${links}.</p>
      ${used.some(({ passed }) => passed !== undefined) ? choice : ""}
    </div>`;
  }

  /** The way back to whatever this cell has held. */
  private versions() {
    const { code, passed, earlier = [] } = this.draft.work;
    const named = new Map(earlier.map((text, n) => [text, `Version ${n + 1}`]));
    if (passed !== undefined) named.set(passed, "Your answer that passed");
    named.delete(this.editor.code);
    const choices = [...named].reverse();
    const pick = (event: Event) => {
      const select = event.target as HTMLSelectElement;
      const [text] = choices[select.selectedIndex - 1];
      select.selectedIndex = 0;
      this.draft.replace(text);
    };
    const menu = html`<select aria-label="Earlier versions" @change=${pick}>
      <option>Earlier versions</option>
      ${choices.map(([, name]) => html`<option>${name}</option>`)}
    </select>`;
    const restore = () => this.draft.replace(this.block.code);
    return [
      choices.length ? menu : "",
      code === undefined ? "" : button("Restore original", restore),
    ];
  }

  private verdict() {
    const { ok, error, feedback, failure, download } = this.ending;
    const save = () => saveFile(this.block.file, `${this.editor.code}\n`);
    const said = failure ?? feedback;
    const note = html`<div class="nn-alert ${ok ? "nn-good" : ""}">
      <p role=${ok ? "status" : "alert"}>${withCode(said ?? "")}</p>
      ${failure ? button("Try again", this.run) : ""}
      ${download ? button("Download this code", save) : ""}
    </div>`;
    return [
      error ? html`<pre class="nn-error" role="alert">${error}</pre>` : "",
      said ? note : "",
    ];
  }

  private draw(): void {
    const outdated = html`<p class="nn-uses">
      This page's code has changed since you edited it. Yours is kept, and
      Restore original fetches the new one.
    </p>`;
    const bar = html`<div class="nn-cell-bar">
      <button class="nn-button nn-strong" @click=${this.run}>Run</button>
      <button
        class="nn-button"
        ?disabled=${this.state !== "running"}
        @click=${this.stop}
      >
        Stop
      </button>
      <span class="nn-status" role="status">${this.status()}</span>
      <span class="nn-keys">Shift+Enter runs. Esc, then Tab, leaves.</span>
      ${this.versions()}
    </div>`;
    render(
      [
        this.uses(),
        this.draft.outdated ? outdated : "",
        this.editor.element,
        bar,
        storageAlert(this.block.id),
        html`<div data-output>${this.printed.element}${this.verdict()}</div>`,
      ],
      this.stage,
    );
    this.root.dataset.state = this.state;
    const done = this.draft.work.passed !== undefined;
    this.root.toggleAttribute("data-passed", done);
  }
}

export function mount(root: HTMLElement, signal: AbortSignal): void {
  new Cell(root, JSON.parse(root.dataset.block!) as Block, signal);
}
