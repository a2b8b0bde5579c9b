/** Fetching the site's data files that a lab's Python asks for. */
import { dataFile, fetchData } from "./assets";
import type { LabParts } from "./frame";
import type { Lab } from "./lab";

const fetched = new WeakMap<object, Set<string>>();

const size = (names: string[]) =>
  names.reduce((sum, name) => sum + dataFile(name).size, 0);

export async function fetchWants<P extends LabParts>(
  lab: Lab<P>,
  onProgress: (progress: LabParts["progress"]) => void,
): Promise<void> {
  const tried = fetched.get(lab) ?? new Set();
  fetched.set(lab, tried);
  let before = 0;
  while (lab.parts.wants.length && !lab.signal.aborted) {
    const [name] = lab.parts.wants;
    const total = before + size(lab.parts.wants);
    const label = `Downloading data (${(total / 1e6).toFixed(1)} MB)`;
    // If a file is wanted again, the browser's copy may be a damaged one.
    const cache = tried.has(name) ? "reload" : "default";
    tried.add(name);
    const file = await fetchData(name, cache, (received) =>
      onProgress({ label, fraction: (before + received) / total }),
    ).catch(() => undefined);
    before += size([name]);
    await lab.act(file ? "receive" : "missed", { name }, file);
  }
}
