/** What went wrong or was changed, and what is under way. */
import { html } from "lit-html";
import { canRunPython } from "../client";
import type { LabParts } from "../frame";
import type { Lab } from "../lab";

export const alerts = <P extends LabParts>(lab: Lab<P>) =>
  lab.view(["alerts", "failure", "state"], ({ alerts, failure, state }) => {
    const lines = failure ? [failure] : alerts;
    if (!lines.length) return "";
    const [label, react] =
      state === "failed"
        ? ["Try again", () => lab.retry()]
        : ["Dismiss", () => lab.act("dismiss")];
    const button = html`<button class="nn-button" @click=${react}>
      ${label}
    </button>`;
    return html`<div class="nn-alert">
      <div role="alert">${lines.map((line) => html`<p>${line}</p>`)}</div>
      ${canRunPython() ? button : ""}
    </div>`;
  });

export const status = <P extends LabParts>(lab: Lab<P>) =>
  lab.view(
    ["progress", "status"],
    ({ progress, status }) =>
      html`<span class="nn-status" role="status">
        ${progress?.label ?? status}
        ${
          progress
            ? html`<progress
                aria-label=${progress.label}
                .value=${progress.fraction}
              ></progress>`
            : ""
        }
      </span>`,
  );
