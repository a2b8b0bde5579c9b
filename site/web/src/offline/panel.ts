/** The button that saves the whole course, and how much of it is saved. */
import { html, render } from "lit-html";
import type { Shelf } from "./shelf";
import { build, openShelf } from "./visit";

const INSECURE =
  "Browsers keep a site for offline use only if its address starts with " +
  "https, or is on localhost, and this one is neither. Everything else " +
  "works while you are connected.";
const BLOCKED =
  "This browser will not store the course. That is usual in a private " +
  "window, or where sites may not keep data.";
const FULL =
  "There is not enough room on this device. Free some space and press " +
  "Save again.";
const DROPPED =
  "The download stopped, or a file arrived damaged. Check the connection " +
  "and press Save again: it carries on from where it stopped.";
const OUTDATED =
  "The site has changed, and the new version could not be stored: the " +
  "connection dropped or the device is full. What you saved before still " +
  "works offline.";

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

export async function mount(root: HTMLElement): Promise<void> {
  const stage = document.createElement("div");
  stage.className = "nn-stage";
  root.replaceChildren(stage);
  let [total, left, busy, fault] = [0, 0, "Checking what is saved", ""];

  function draw() {
    const share = `${megabytes(total - left)} of ${megabytes(total)}`;
    const standing = left
      ? `${share} is on this device`
      : `The whole course is saved (${megabytes(total)})`;
    const buttons = html`<progress
        aria-label="Saved"
        .value=${1 - left / total}
      ></progress>
      <button class="nn-button" ?disabled=${busy} @click=${remove}>
        Remove
      </button>
      <button class="nn-button nn-strong" ?disabled=${busy} @click=${save}>
        Save the whole course
      </button>`;
    render(
      html`<div class="nn-cell-bar">
          <span role="status">
            <b>${busy || (total ? standing : "Nothing can be saved here")}</b>
          </span>
          ${total ? buttons : ""}
        </div>
        ${fault ? html`<p class="nn-alert" role="alert">${fault}</p>` : ""}`,
      stage,
    );
  }

  async function run(label: string, job: (shelf: Shelf) => Promise<unknown>) {
    [busy, fault] = [label, ""];
    draw();
    try {
      const shelf = await openShelf();
      total = shelf.size(shelf.paths);
      await job(shelf).catch((error: Error) => {
        fault = error.name === "QuotaExceededError" ? FULL : DROPPED;
      });
      left = shelf.size(await shelf.missing());
    } catch {
      fault = BLOCKED;
    }
    busy = "";
    draw();
  }

  const save = () =>
    run("Saving", async (shelf) => {
      // Asks the browser not to clear it out when space runs low.
      void navigator.storage.persist();
      const before = await shelf.isWanted();
      await shelf.want(true);
      try {
        await shelf.fill(shelf.paths, undefined, (bytes) => {
          left = bytes;
          draw();
        });
      } catch (error) {
        await shelf.want(before);
        // If the site has changed meanwhile, the next try is with the new one.
        const registration = await navigator.serviceWorker.getRegistration();
        await registration?.update().catch(() => undefined);
        throw error;
      }
    });
  const remove = () => run("Removing", (shelf) => caches.delete(shelf.name));

  if (build && isSecureContext)
    return run(busy, async (shelf) => {
      if (shelf.listing.build !== build && (await shelf.isWanted()))
        fault = OUTDATED;
    });
  busy = "";
  fault = build ? INSECURE : "This site was built without offline use.";
  draw();
}
