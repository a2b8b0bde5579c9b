/** What every contestant is given, and what it must provide. */

export interface Task {
  /** The experiment as a query string, for the contestants that run nn_core. */
  link: string;
  sizes: [number, number, number];
  batchSize: number;
  learningRate: number;
  x: Float32Array<ArrayBuffer>;
  y: Int32Array<ArrayBuffer>;
  /** Both layers' weights, as (n_in, n_out), then their biases. */
  parameters: Float32Array<ArrayBuffer>;
}

/** Take steps `from` to `to`, going round the batches. Gives the last loss. */
export type Trainer = (from: number, to: number) => Promise<number> | number;

export const at = (path: string) => new URL(path, location.href).href;

export async function download(path: string): Promise<ArrayBuffer> {
  return (await fetch(at(path))).arrayBuffer();
}

/** The values and shape of w1, w2, b1 and b2. */
export function initialTensors({ sizes: [a, b, c], parameters }: Task) {
  let start = 0;
  return [[a, b], [b, c], [b], [c]].map((shape) => {
    const size = shape.reduce((product, side) => product * side);
    return { shape, values: parameters.slice(start, (start += size)) };
  });
}

/** Cut before the clock starts, so that nobody is timed on loading data. */
export function batches({ x, y, batchSize, sizes }: Task) {
  return Array.from({ length: y.length / batchSize }, (_, i) => ({
    x: x.slice(i * batchSize * sizes[0], (i + 1) * batchSize * sizes[0]),
    y: y.slice(i * batchSize, (i + 1) * batchSize),
  }));
}
