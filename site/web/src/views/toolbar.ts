/** The bar over every lab that trains: transport, epoch, training settings. */
import { html } from "lit-html";
import type { Lab } from "../lab";
import { controls, type ControlParts } from "./controls";
import { stats, type StatParts } from "./figures";
import { transport } from "./transport";

const TRAINING =
  "optimizer learning_rate schedule batch_size penalty penalty_rate epochs speed";

export const toolbar = <P extends ControlParts & StatParts>(
  lab: Lab<P>,
  keys = TRAINING,
) =>
  html`<div class="nn-toolbar">
    <div class="nn-run">${transport(lab)}${stats(lab, "epoch")}</div>
    <div class="nn-settings">${controls(lab, keys)}</div>
  </div>`;
