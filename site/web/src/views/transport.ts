/** Train, Pause, Step and Reset, and saving what a run has made. */
import { html, svg } from "lit-html";
import { bytesOf, fileButton } from "../files";
import type { LabParts } from "../frame";
import type { Lab } from "../lab";

const ICONS = {
  train: "M8 5v14l11-7z",
  pause: "M6 5h4v14H6zm8 0h4v14h-4z",
  step: "M6 6v12l9-6zm10 0h2.5v12H16z",
  reset: "M12 5V2L7 6l5 4V7a5.5 5.5 0 1 1-5.5 5.5h-2A7.5 7.5 0 1 0 12 5z",
};

const icon = (name: keyof typeof ICONS) =>
  html`<svg viewBox="0 0 24 24" aria-hidden="true">
    ${svg`<path d=${ICONS[name]} />`}
  </svg>`;

export function transport<P extends LabParts>(lab: Lab<P>) {
  let pressedEarly = false; // while Python was still loading
  const buttons = lab.view(["state", "hide"], ({ state, hide }) => {
    pressedEarly &&= state === "loading";
    const running = state === "running" || pressedEarly;
    const toggle = () => {
      void lab.act(running ? "pause" : "train");
      pressedEarly = !running;
      if (lab.parts.state === "loading") lab.redraw("state");
    };
    const small = (action: "step" | "reset", label: string) =>
      hide.includes(action)
        ? ""
        : html`<button
            class="nn-round"
            aria-label=${label}
            title=${label}
            @click=${() => lab.act(action)}
          >
            ${icon(action)}
          </button>`;
    const main = html`<button class="nn-primary" @click=${toggle}>
      ${icon(running ? "pause" : "train")}${running ? "Pause" : "Train"}
    </button>`;
    return [
      hide.includes("train") ? "" : main,
      small("step", "Step"),
      small("reset", "Reset"),
    ];
  });
  return html`<div class="nn-transport">${buttons}</div>`;
}

export const actionButton = <P extends LabParts>(
  lab: Lab<P>,
  label: string,
  action: string,
  details = {},
) =>
  html`<button class="nn-button" @click=${() => lab.act(action, details)}>
    ${label}
  </button>`;

export const weightsButtons = <P extends LabParts & { fileLimit: number }>(
  lab: Lab<P>,
) => [
  actionButton(lab, "Save weights", "save_weights"),
  fileButton("Load weights", ".npz", async (file) =>
    lab.act("load_weights", {}, await bytesOf(file, lab.parts.fileLimit)),
  ),
];
