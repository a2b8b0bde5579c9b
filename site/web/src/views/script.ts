/** The PyTorch script, and the line of it behind the control pointed at. */
import hljs from "highlight.js/lib/core";
import python from "highlight.js/lib/languages/python";
import { html, render } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { copyButton, saveFile } from "../files";
import type { Lab } from "../lab";
import type { ControlParts } from "./controls";

hljs.registerLanguage("python", python);

export interface ScriptParts extends ControlParts {
  script: { name: string; text: string; lines: Record<string, number> };
  replay: { note: string; altered: boolean };
}

/** The highlighter escapes the text that it is given. */
export const highlighted = (code: string) =>
  unsafeHTML(hljs.highlight(code, { language: "python" }).value);

/** Colouring takes longer than a frame, so off screen the text is plain. */
function listing<P extends ScriptParts>(lab: Lab<P>): HTMLElement {
  const element = document.createElement("code");
  let onScreen = false;
  const draw = () => {
    const { text } = lab.parts.script;
    render(onScreen ? highlighted(text) : text, element);
  };
  const observer = new IntersectionObserver((entries) => {
    onScreen = entries.at(-1)!.isIntersecting;
    if (onScreen) draw();
  });
  observer.observe(element);
  lab.signal.addEventListener("abort", () => observer.disconnect());
  lab.watch(["script"], draw);
  return element;
}

/** Tell `react` the key of the control under the pointer or in focus. */
function onPointedControl<P extends ScriptParts>(
  lab: Lab<P>,
  react: (key: string) => void,
): void {
  let key = "";
  const look = ({ target }: Event) => {
    const control = (target as Element).closest<HTMLElement>("[data-key]");
    // It stays, so that the reader can scroll down to the line.
    if (control && control.dataset.key !== key)
      react((key = control.dataset.key!));
  };
  for (const event of ["pointerover", "focusin"])
    lab.root.addEventListener(event, look, { signal: lab.signal });
  lab.watch(["script"], () => react(key));
}

/** One line: what the control does, and how the script says it. */
export function hint<P extends ScriptParts>(lab: Lab<P>) {
  const element = document.createElement("p");
  element.className = "nn-hint";
  onPointedControl(lab, (key) => {
    const { script, controls, hide } = lab.parts;
    const line = script.text.split("\n")[script.lines[key]];
    const code =
      line && !hide.includes("script")
        ? html`<code>${highlighted(line)}</code>`
        : "";
    render([controls[key]?.hint, code], element);
  });
  const altered = lab.view(["replay"], ({ replay }) =>
    replay.altered
      ? html`<p class="nn-altered" role="alert">${replay.note}</p>`
      : "",
  );
  return [altered, element];
}

/** `extras` are further buttons. `saveData` saves what the script reads. */
export function scriptPanel<P extends ScriptParts>(
  lab: Lab<P>,
  extras: unknown = "",
  saveData?: () => unknown,
) {
  const mark = document.createElement("mark");
  onPointedControl(lab, (key) => {
    const line = lab.parts.script.lines[key] as number | undefined;
    mark.hidden = line === undefined;
    mark.style.setProperty("--line", String(line));
  });
  const script = async () => (await lab.settled()).script;
  const download = async () => {
    const { name, text } = await script();
    saveFile(name, text);
    saveData?.();
  };
  const note = lab.view(
    ["replay"],
    ({ replay }) =>
      replay.note ||
      "The same data, first weights and steps, so it prints this page's numbers.",
  );
  return lab.unless(
    "script",
    html`<section class="nn-panel nn-script" aria-label="PyTorch script">
      <header>
        <div>
          <h2>The same net in PyTorch</h2>
          <p>${note}</p>
        </div>
        ${extras} ${copyButton("Copy", async () => (await script()).text)}
        <button class="nn-button nn-strong" @click=${download}>
          Download PyTorch script
        </button>
      </header>
      <pre tabindex="0">${mark}${listing(lab)}</pre>
    </section>`,
  );
}
