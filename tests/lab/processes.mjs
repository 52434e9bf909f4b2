// Child processes and waiting. Nothing here blocks, because the nodes' heartbeats share the event loop.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** Generous, because it only matters when something is broken or the machine is very busy. */
const PATIENCE_MILLISECONDS = 60_000;
const children = new Set();

/**
 * Starts a program that `killAll` will end.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} options
 * @returns {import("node:child_process").ChildProcess}
 */
export function start(program, args, options) {
  // The environment is not inherited, so that no proxy or kubeconfig leads away from the lab.
  // By default, oc spends a third of its time collecting garbage as it starts.
  const env = { PATH: process.env.PATH, GOGC: "800", ...options.env };
  const child = spawn(program, args, { ...options, env });
  children.add(child);
  for (const event of ["exit", "error"]) child.on(event, () => children.delete(child));
  return child;
}

/**
 * Runs a program to its end. `screen` has both streams, as a terminal would show them.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 * @returns {Promise<{status: number | null, stdout: string, stderr: string, screen: string}>}
 */
export async function run(program, args, env) {
  const child = start(program, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  const timer = setTimeout(() => child.kill("SIGKILL"), PATIENCE_MILLISECONDS);
  const output = { stdout: "", stderr: "", screen: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
      output.screen += text;
    });
  }
  const [status] = await once(child, "close").finally(() => clearTimeout(timer));
  return { status, ...output };
}

/**
 * Ends every program that was started here. Their data is thrown away, so none needs a clean stop.
 * @returns {Promise<void>}
 */
export async function killAll() {
  await Promise.all([...children].map((child) => child.kill("SIGKILL") && once(child, "exit")));
}

/**
 * Waits until `probe` gives something truthy. An error counts as "not yet".
 * @template T
 * @param {string} what
 * @param {() => Promise<T>} probe
 * @param {number} [pause] Milliseconds between two probes.
 * @returns {Promise<T>}
 */
export async function until(what, probe, pause = 100) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  let reason = "";
  while (Date.now() < deadline) {
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      reason = `: ${error.message}`;
    }
    await sleep(pause);
  }
  throw new Error(`timed out waiting for ${what}${reason}`);
}

/**
 * Maps items, a few at a time, and keeps their order.
 * @template T, U
 * @param {T[]} items
 * @param {number} width
 * @param {(item: T) => Promise<U>} work
 * @returns {Promise<U[]>}
 */
export async function inParallel(items, width, work) {
  const results = [];
  const queue = items.entries();
  const worker = async () => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: width }, worker));
  return results;
}
