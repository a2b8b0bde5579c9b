/** A widget is one function of an element, cleaned up through a signal. */
export interface Widget {
  mount(root: HTMLElement, signal: AbortSignal): void | Promise<void>;
}

/** As custom elements, widgets also follow Material's instant navigation. */
export function defineWidget(tag: string, load: () => Promise<Widget>): void {
  if (customElements.get(tag)) return;
  class Element extends HTMLElement {
    private life?: AbortController;

    connectedCallback() {
      const { signal } = (this.life = new AbortController());
      load()
        .then((code) => (signal.aborted ? undefined : code.mount(this, signal)))
        .catch((error: unknown) => {
          console.error(error);
          const message = document.createElement("p");
          message.setAttribute("role", "alert");
          message.className = "nn-alert";
          message.textContent =
            "This part of the page did not load. Reload to try again.";
          this.dataset.state = "failed";
          this.prepend(message);
        });
    }

    disconnectedCallback() {
      this.life?.abort();
    }
  }
  customElements.define(tag, Element);
}
