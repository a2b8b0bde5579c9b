/** The page's side: starts the service worker, and keeps what a visit loads. */
import { onDownload, siteRoot } from "../assets";
import { Shelf, type Listing } from "./shelf";

/** Only a site that has a service worker stamps its pages. */
export const build = document.querySelector<HTMLMetaElement>(
  "meta[name=nn-lab-build]",
)?.content;

async function settled(worker: ServiceWorker | null): Promise<void> {
  while (worker && !["activated", "redundant"].includes(worker.state))
    await new Promise((changed) =>
      worker.addEventListener("statechange", changed, { once: true }),
    );
}

function listingOf(worker: ServiceWorker): Promise<Listing> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(build, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }: MessageEvent<Listing>) => resolve(data);
  });
}

/** The newest build's shelf or, if that could not be filled, the one before. */
export async function openShelf(): Promise<Shelf> {
  const registration = await navigator.serviceWorker.register(
    `${siteRoot}sw.js`,
    { updateViaCache: "none" },
  );
  const newest = async () => {
    await settled(registration.installing ?? registration.waiting);
    return listingOf(registration.active!);
  };
  let listing = await newest();
  if (listing.build !== build)
    listing = await registration.update().then(newest, () => listing);
  return new Shelf(siteRoot, listing);
}

async function startedUp(): Promise<void> {
  while (
    document.readyState !== "complete" ||
    document.querySelector("[data-state=loading]")
  )
    await new Promise((resolve) => setTimeout(resolve, 100));
}

export function keepWhatIsLoaded(): void {
  if (!build || !("serviceWorker" in navigator)) return;
  const loaded = new Map<string, Blob | undefined>();
  let shelf: Shelf | undefined;
  let turn = Promise.resolve();

  async function keep() {
    await startedUp();
    shelf ??= await openShelf();
    const toHand = new Map<string, Blob | undefined>();
    for (const [url, blob] of loaded) {
      const path = shelf.find(url);
      if (path !== undefined) toHand.set(path, blob ?? toHand.get(path));
    }
    loaded.clear();
    if (toHand.size && shelf.listing.build === build)
      await shelf.fill(await shelf.around([...toHand.keys()]), toHand);
  }

  function note(url: string, blob?: Blob) {
    // With storage full or blocked, the site still works while it is online.
    if (!loaded.size) turn = turn.then(keep).catch(() => loaded.clear());
    loaded.set(url, blob ?? loaded.get(url));
  }

  note(location.href);
  onDownload(note);
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries() as PerformanceResourceTiming[])
      if (entry.initiatorType !== "fetch") note(entry.name);
  }).observe({ type: "resource", buffered: true });
}
