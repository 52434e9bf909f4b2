// Plays each scenario and its twin, captures them, and judges what mustsee says.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { startControlPlane } from "./control-plane.mjs";
import { checkDrains } from "./drains.mjs";
import { Kubelets } from "./kubelet.mjs";
import { inspect, postdate, transcript } from "./oc.mjs";
import { run } from "./processes.mjs";
import { Stage } from "./stage.mjs";

const FILES = { inspect: "inspect", get: "get.txt", describe: "describe.txt" };

const fill = (text, stage) =>
  text.replace(/\bNS\b/g, stage.namespace).replace(/\bNODE\b/g, stage.nodeNames[0]);
const subjectOf = ({ subject }) => `${subject?.kind}/${subject?.name}`;
const summary = (finding) => `${finding.role} ${finding.rule} on ${subjectOf(finding)}: ${finding.title}`;

async function capture(cluster, stage, scenario, folder) {
  mkdirSync(folder, { recursive: true });
  const paste = async (verb) => {
    const commands = scenario[verb].map((args) => `${verb} ${fill(args, stage)}`);
    writeFileSync(path.join(folder, FILES[verb]), stage.history + (await transcript(cluster, commands)));
  };
  const nodes = stage.nodeNames.map((name) => `node/${name}`);
  const targets = [
    `ns/${stage.namespace}`,
    ...nodes,
    ...(scenario.inspect ?? []).map((target) => fill(target, stage)),
  ];
  const inspected = path.join(folder, FILES.inspect);
  await Promise.all([inspect(cluster, targets, inspected), paste("get"), paste("describe")]);
  if (scenario.needsAge) postdate(inspected);
}

function judgeFailure({ verdict, findings }, scenario, stage) {
  const cause = findings.find(({ role }) => role === "cause");
  if (!cause) return [`the verdict is ${verdict}, with no cause`, ...findings.slice(0, 3).map(summary)];
  const subject = new RegExp(fill(scenario.subject.source, stage));
  const missing = scenario.words.filter((words) => !words.test(`${cause.title}\n${cause.detail}`));
  const problems = missing.map((words) => `the first cause does not say ${words}`);
  if (!subject.test(subjectOf(cause))) problems.push(`its subject should match ${subject}`);
  if (verdict !== "problem") problems.push(`the verdict is ${verdict}`);
  return problems.length > 0 ? [...problems, summary(cause), cause.detail] : [];
}

const judgeTwin = ({ findings }) => findings.filter(({ role }) => role === "cause").map(summary);

/** Runs the first cause's fixes in a shell exactly as printed, and then its check. */
async function applyFix(lab, cluster, stage, scenario, input) {
  const { findings } = JSON.parse(await lab.mustsee(["triage", input, "--json"]));
  const commands = findings.find(({ role }) => role === "cause")?.commands ?? [];
  // `edit` waits for a person.
  const fixes = commands.filter((command) => command.changes_cluster && !command.run.includes(" edit "));
  if (fixes.length === 0 && !scenario.recover) return;
  const runAll = async (chosen) => {
    for (const command of chosen) {
      const { status, screen } = await run("sh", ["-c", command.run], cluster.env);
      if (status !== 0) throw new Error(`${command.run}: ${screen.trim()}`);
    }
  };
  await lab.check(`${scenario.name} fix`, async () => {
    if (fixes.length === 0) return ["no fix is printed"];
    if (!scenario.recover) return [`the scenario has no \`recover\` for: ${fixes[0].run}`];
    await runAll(fixes);
    await scenario.recover(stage);
    await runAll(commands.filter(({ step }) => step === "verify"));
    return [];
  });
}

async function play(lab, cluster, stage, scenario, broken) {
  const side = broken ? "broken" : "twin";
  const folder = path.join(lab.captures, scenario.name, side);
  try {
    await stage.open(scenario.taints);
    await scenario.arrange(stage, broken);
    await capture(cluster, stage, scenario, folder);
    for (const form of broken ? scenario.shows : Object.keys(FILES)) {
      await lab.check(`${scenario.name} ${side} ${form}`, async () => {
        const triage = JSON.parse(await lab.mustsee(["triage", path.join(folder, FILES[form]), "--json"]));
        return broken ? judgeFailure(triage, scenario, stage) : judgeTwin(triage);
      });
    }
    if (broken) await applyFix(lab, cluster, stage, scenario, path.join(folder, FILES[scenario.shows[0]]));
  } catch (error) {
    await lab.check(`${scenario.name} ${side} could not be staged`, async () => [error.message]);
  } finally {
    await stage.close();
  }
}

/**
 * Checks scenarios one after another, because nodes, webhooks and APIServices touch the whole cluster.
 * @param {import("./run.mjs").Lab} lab
 * @param {import("./scenarios.mjs").Scenario[]} scenarios
 * @param {{drains: boolean}} also
 * @returns {Promise<void>}
 */
export async function checkScenarios(lab, scenarios, { drains }) {
  const cluster = await startControlPlane(path.join(lab.scratch, "scenarios"), { controllers: true });
  const kubelets = new Kubelets(cluster);
  let number = 0;
  try {
    for (const scenario of scenarios) {
      for (const broken of [false, true]) {
        await play(lab, cluster, new Stage(cluster, kubelets, ++number), scenario, broken);
      }
    }
    if (drains) await checkDrains(lab, cluster, () => new Stage(cluster, kubelets, ++number));
  } finally {
    await kubelets.stop();
  }
}
