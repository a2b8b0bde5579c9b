/** Puts a lab on the page: its baked first frame at once, then Python's. */
import { render } from "lit-html";
import { Lab, type Block } from "./lab";
import { embed } from "./views/embed";

export async function mount(root: HTMLElement, signal: AbortSignal) {
  const block = JSON.parse(root.dataset.block!) as Block;
  // Made first, so that Python starts to download alongside the views.
  const life = new AbortController();
  signal.addEventListener("abort", () => life.abort());
  const lab = new Lab(root, block, life.signal);
  const views = import(`./labs/${block.lab}.ts`);
  views.catch(() => life.abort()); // or it would go on to say `ready`
  const { widget } = (await views) as {
    widget: (lab: Lab) => unknown;
  };
  if (signal.aborted) return;
  const stage = document.createElement("div");
  stage.className = `nn-stage nn-${block.lab}`;
  render([widget(lab), embed(lab)], stage);
  // Within a lesson, a lab's panels are not landmarks of the page.
  if (!block.ownsLink)
    for (const panel of stage.querySelectorAll("section"))
      panel.setAttribute("role", "group");
  root.replaceChildren(stage);
}
