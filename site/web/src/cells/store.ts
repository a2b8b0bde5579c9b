/** Saved work in this browser: a key for each cell, so tabs never collide. */
import { html } from "lit-html";
import { siteRoot } from "../assets";
import { saveFile } from "../files";
import { VERSION, isWork, parsed, toFile, type Work } from "./work";

// Two copies of the site on one origin differ in the path to their root.
const PREFIX = `nn-lab-work:${new URL(siteRoot).pathname}:`;

/** What storage refused. It lasts as long as the page. */
const unsaved = new Map<string, Work>();
const changes = new EventTarget();
const announce = () => changes.dispatchEvent(new Event("change"));

window.addEventListener("storage", ({ key }) => {
  if (key?.startsWith(PREFIX)) announce();
});
addEventListener("pageshow", announce); // a page brought back missed those
addEventListener("beforeunload", (event) => {
  if (unsaved.size && exported !== toFile(everything())) event.preventDefault();
});

export function onWorkChange(react: () => void, signal: AbortSignal): void {
  changes.addEventListener("change", react, { signal });
}

/** Storage throws when it is full, and at a touch when it is blocked. */
function attempt<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function load(id: string): Work {
  if (unsaved.has(id)) return unsaved.get(id)!;
  const text = attempt((storage) => storage.getItem(PREFIX + id));
  if (!text) return {};
  const { version, work } = Object(parsed(text)) as Record<string, unknown>;
  // What cannot be read is kept as text, for the reader to look through.
  return version === VERSION && isWork(work) ? work : { earlier: [text] };
}

export function save(cells: Iterable<[string, Work]>): void {
  for (const [id, work] of new Map([...unsaved, ...cells])) {
    unsaved.set(id, work);
    attempt((storage) => {
      storage.setItem(PREFIX + id, JSON.stringify({ version: VERSION, work }));
      unsaved.delete(id);
    });
  }
  announce();
}

export function everything(): Map<string, Work> {
  const stored = (attempt(Object.keys) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  const ids = [...stored, ...unsaved.keys()].sort();
  return new Map(ids.map((id) => [id, load(id)]));
}

let exported = "";
const exportWork = () =>
  saveFile("neural-net-lab-work.json", (exported = toFile(everything())));

export const exportButton = html`<button class="nn-button" @click=${exportWork}>
  Export my work
</button>`;

/** A warning if this cell's work, or with no `id` any, could not be saved. */
export const storageAlert = (id?: string) =>
  (id ? unsaved.has(id) : unsaved.size)
    ? html`<div class="nn-alert">
        <p role="alert">
          Your work is not being saved: this browser's storage is full or
          blocked. Export it before you leave the page.
        </p>
        ${id ? exportButton : ""}
      </div>`
    : "";
