/** Keeping a lab's settings in the address bar. */
let timer: ReturnType<typeof setTimeout> | undefined;

export function writeLink(link: string, signal: AbortSignal): void {
  clearTimeout(timer);
  if (signal.aborted) return;
  const url = new URL(location.href);
  url.search = link;
  if (url.hash.includes("=")) url.hash = ""; // it is now in the query
  try {
    history.replaceState(history.state, "", url);
  } catch {
    // Safari allows only a few changes a second, which a slider exceeds.
    timer = setTimeout(() => writeLink(link, signal), 500);
  }
}
