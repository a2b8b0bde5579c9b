/** The run in numbers: figures, and the confusion matrix. */
import { html } from "lit-html";
import type { LabParts } from "../frame";
import type { Lab } from "../lab";

export interface Stat {
  name: string;
  label: string;
  value: number | string | null;
  text: string;
}
export interface StatParts extends LabParts {
  stats: Stat[];
}
export interface Confusion {
  names: string[];
  counts: number[][];
  set?: string;
}

/** The figures with these space-separated names, where the run has them. */
export const stats = <P extends StatParts>(lab: Lab<P>, names: string) =>
  lab.view(["stats"], (parts) => {
    const chosen = names
      .split(" ")
      .flatMap((name) => parts.stats.filter((stat) => stat.name === name));
    return html`<dl class="nn-stats">
      ${chosen.map(
        ({ name, label, value, text }) =>
          html`<div>
            <dt>${label}</dt>
            <dd data-stat=${name} data-value=${value ?? ""}>${text}</dd>
          </div>`,
      )}
    </dl>`;
  });

/** `cell` can wrap each count, in a button for example. */
export function confusionTable(
  { names, counts, set = "Test" }: Confusion,
  cell: (count: number, label: number, answer: number) => unknown = (n) => n,
) {
  const row = (counts: number[], label: number) => {
    const total = counts.reduce((sum, count) => sum + count) || 1;
    return html`<tr>
      <th scope="row">${names[label]}</th>
      ${counts.map(
        (count, answer) =>
          html`<td
            class=${answer === label ? "nn-right" : "nn-wrong"}
            style="--share: ${Math.sqrt(count / total).toFixed(2)}"
          >
            ${cell(count, label, answer)}
          </td>`,
      )}
    </tr>`;
  };
  return html`<table class="nn-confusion">
    <caption>
      ${set} set: true class down, the net's answer across
    </caption>
    <tr>
      <td></td>
      ${names.map((name) => html`<th scope="col">${name}</th>`)}
    </tr>
    ${counts.map(row)}
  </table>`;
}
