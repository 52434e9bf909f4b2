// Collects measurements by name, and prints their medians.
const samples = new Map();

export function note(name, value, unit = "ms") {
  samples.set(name, { unit, values: [...(samples.get(name)?.values ?? []), value] });
}

export function median(name) {
  const { values } = samples.get(name);
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function timed(name, work) {
  const start = performance.now();
  work();
  note(name, performance.now() - start);
}

/** `baselines` gives, for a measurement, the one that it is a ratio of. */
export function print(baselines) {
  for (const [name, { unit }] of samples) {
    const ratio = baselines[name]
      ? `: ${(median(name) / median(baselines[name])).toFixed(2)} x ${baselines[name]}`
      : "";
    console.log(`${median(name).toFixed(0).padStart(7)} ${unit.padEnd(3)}  ${name}${ratio}`);
  }
}
