/** jax-js on its wasm device, with the whole step under `jit`. */
import {
  blockUntilReady,
  defaultDevice,
  init,
  jit,
  nn,
  numpy as np,
  valueAndGrad,
} from "@jax-js/jax";
import { type Task, type Trainer, batches, initialTensors } from "./task";

type Arrays = np.Array[];

export async function jax(task: Task): Promise<Trainer> {
  await init("wasm");
  defaultDevice("wasm");
  const { batchSize, learningRate, sizes } = task;

  function loss([w1, w2, b1, b2]: Arrays, x: np.Array, y: np.Array) {
    const logits = np.dot(nn.relu(np.dot(x, w1).add(b1)), w2).add(b2);
    const picked = nn.logSoftmax(logits, -1).mul(nn.oneHot(y, sizes[2]));
    return picked.sum().mul(-1 / batchSize);
  }

  const step = jit(
    (
      state: Arrays[],
      x: np.Array,
      y: np.Array,
      rate: np.Array,
      fix: np.Array,
    ) => {
      const parameters = state.map(([parameter]) => parameter.ref);
      const [value, gradients] = valueAndGrad(loss)(parameters, x, y);
      const next = state.map(([parameter, direction, square], i) => {
        const g = gradients[i];
        direction = direction.mul(0.9).add(g.ref.mul(0.1));
        square = square.mul(0.999).add(g.ref.mul(g).mul(0.001));
        const size = np.sqrt(square.ref).mul(fix.ref).add(1e-8);
        const change = direction.ref.mul(rate.ref).div(size);
        return [parameter.sub(change), direction, square];
      });
      rate.dispose();
      fix.dispose();
      return { value, next };
    },
  );

  let state = initialTensors(task).map(({ values, shape }) => [
    np.array(values, { shape }),
    np.array(new Float32Array(values.length), { shape }),
    np.array(new Float32Array(values.length), { shape }),
  ]);
  const data = batches(task).map(({ x, y }) => [
    np.array(x, { shape: [batchSize, sizes[0]] }),
    np.array(y, { dtype: np.int32 }),
  ]);
  return async (from, to) => {
    let last = NaN;
    for (let i = from; i < to; i++) {
      const rate = np.array(learningRate / (1 - 0.9 ** (i + 1)));
      const fix = np.array(1 / Math.sqrt(1 - 0.999 ** (i + 1)));
      const [x, y] = data[i % data.length];
      const { value, next } = step(state, x.ref, y.ref, rate, fix);
      state = await blockUntilReady(next); // or the work would only be queued
      last = value.item();
    }
    return last;
  };
}
