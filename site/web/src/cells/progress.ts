/** Which exercises are done, and moving saved work in and out as a file. */
import { html, render } from "lit-html";
import { fileButton } from "../files";
import { exportButton, load, onWorkChange, save, storageAlert } from "./store";
import { fromFile, merged } from "./work";

const LARGEST_FILE_MB = 20; // more than a browser will store

async function importWork(file: File): Promise<string> {
  if (file.size > LARGEST_FILE_MB * 1e6)
    throw new Error(`it is larger than ${LARGEST_FILE_MB} MB`);
  const cells = [...fromFile(await file.text())];
  save(cells.map(([id, work]) => [id, merged(load(id), work)]));
  return (
    `Imported ${cells.length} ${cells.length === 1 ? "cell" : "cells"}. Any ` +
    "code that this replaced is under its cell's Earlier versions."
  );
}

export function mount(root: HTMLElement, signal: AbortSignal): void {
  const links = [...root.querySelectorAll<HTMLElement>("[data-exercise]")];
  const stage = document.createElement("div");
  let [news, fault] = ["", ""];

  async function chosen(file: File) {
    news = fault = "";
    try {
      news = await importWork(file);
    } catch (error) {
      const reason = (error as Error).message;
      fault = `${file.name} was not imported: ${reason}. Nothing has changed.`;
    }
    draw();
  }

  function draw() {
    let done = 0;
    for (const link of links) {
      const passed = load(link.dataset.exercise!).passed !== undefined;
      done += Number(link.toggleAttribute("data-passed", passed));
    }
    const tally = html`<b>${done} of ${links.length} exercises done</b>
      <progress
        aria-label="Exercises done"
        max=${links.length}
        .value=${done}
      ></progress>`;
    render(
      html`<div class="nn-cell-bar">
          <span class="nn-status">${links.length ? tally : "Your work"}</span>
          ${exportButton} ${fileButton("Import work", ".json", chosen)}
        </div>
        ${storageAlert()}
        ${fault ? html`<p class="nn-alert" role="alert">${fault}</p>` : ""}
        <p class="nn-uses" role="status">${news}</p>`,
      stage,
    );
  }

  stage.className = "nn-stage";
  draw();
  onWorkChange(draw, signal);
  root.querySelector(".nn-stage")?.remove();
  root.prepend(stage);
}
