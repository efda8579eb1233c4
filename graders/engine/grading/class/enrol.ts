import path from "node:path";
import { entriesOf, type ClassRecord, type Entry, type Shard } from "../../gradebook/class-record.js";
import { readEarlierAssignments, withFreeLateDays } from "../../gradebook/free-late-days.js";
import { withListed } from "../../gradebook/listed-students.js";
import { readTiming } from "../../gradebook/timing.js";
import { readClass } from "../../intake/class.js";
import { listStudents } from "../../intake/match.js";
import { readRoster } from "../../intake/roster.js";
import { byId } from "../../intake/safe-ids.js";
import type { HandIn, RosterMember, Student } from "../../model/class-intake.js";
import { InputError } from "../../model/errors.js";
import type { Material } from "../../model/material.js";
import type { SandboxChoice } from "../../runner/runner.js";
import { engineFingerprint, fingerprint } from "../../system/fingerprint.js";
import { createRunner, environmentOf } from "../environment.js";
import { Addition } from "./addition.js";
import { readOtherWork, type OtherWork } from "./compare-with.js";
import { currentResults } from "./current-results.js";

/** The paths that the instructor gave. */
export interface ClassInput {
  download: string;
  out?: string;
  roster?: string;
  policy?: string;
  times?: string;
  shard?: Shard;
  sandbox?: SandboxChoice;
  /** The download holds only some students, and the others in `out` stay. */
  add?: boolean;
  /** The out folders of the term's earlier assignments. */
  earlier?: string[];
  compareWith?: string[];
}

export interface Enrolment {
  record: ClassRecord;
  /** A hash of the course, the toolchain and the sandbox. A stored result is current only while it stays the same. */
  conditions: string;
  /** Those of this shard, by the name of their stored work. */
  handIns: Map<string, HandIn>;
  template: Material["template"];
  /** The source of the work after `--compare-with`, by its key. */
  otherSources?: OtherWork["sources"];
}

function entryOf({ id, name, otherIds, group, handIn, origins, notes, review }: Student): Entry {
  const { id: work, submitted, markedLate } = handIn ?? {};
  return { id, name, otherIds, group, work, origins, submitted, markedLate, notes, review };
}

function memberOf({ id, name, otherIds, group }: RosterMember): RosterMember {
  return { id, name, otherIds, group };
}

/** Intake skips an out folder that is directly inside the download. Deeper ones and shards would be taken for students. */
function checkPlace({ download, out, shard }: ClassInput): void {
  if (out === undefined) return;
  const relative = path.relative(download, out);
  const steps = relative.split(path.sep);
  if (steps[0] === ".." || path.isAbsolute(relative)) return;
  if (relative !== "" && steps.length === 1 && !shard) return;
  throw new InputError(
    `${out} ${relative === "" ? "is" : "lies inside"} the folder of submissions. Choose a folder outside it after --out.`,
  );
}

/** What work is graded under, and the warnings about that. */
export function conditionsOf(
  material: Material,
  sandbox: SandboxChoice | undefined,
): Pick<Enrolment, "conditions"> & Pick<ClassRecord, "fingerprints" | "warnings"> {
  const course = fingerprint({ ...material, packagesFrom: undefined, cacheFolder: undefined });
  const runner = createRunner(material, sandbox);
  return {
    conditions: fingerprint([course, environmentOf(material, runner)]),
    fingerprints: { course, engine: engineFingerprint() },
    warnings: [...(runner.identity().warnings ?? [])],
  };
}

/** Reads who is in the class and when their work is due. It runs no code and writes nothing. */
export async function enrol(material: Material, input: ClassInput): Promise<Enrolment> {
  checkPlace(input);
  const roster = input.roster === undefined ? undefined : await readRoster(input.roster);
  const download = await readClass(input.download, material, { leaveOut: input.out });
  const addition = input.add ? await Addition.open(input) : undefined;
  const members = roster?.members ?? download.listed?.map(memberOf) ?? addition?.roster;
  const listed = listStudents(download, members);
  const students = addition ? await addition.join(listed) : listed;
  const untimed = withListed(
    [...students.map(entryOf), ...(addition?.kept ?? [])].sort(byId),
    download.listed ?? [],
    !roster,
  );
  const sources = { times: input.times, policy: input.policy ?? addition?.policy };
  const { entries, policy, warnings } = await readTiming(untimed, sources, download.format, roster?.table);
  const { conditions, fingerprints, warnings: ofSandbox } = conditionsOf(material, input.sandbox);
  const hasFreeDays = policy?.freeLateDays !== undefined;
  if (input.earlier && !hasFreeDays)
    throw new InputError(
      '--earlier counts free late days, so it needs a --policy with "freeLateDays", such as "freeLateDays": 3.',
    );
  const earlier = input.earlier && (await readEarlierAssignments(input.earlier, input.out, currentResults));
  const other = input.compareWith && (await readOtherWork(input.compareWith, material, input));
  const record: ClassRecord = {
    schemaVersion: 1,
    finished: false,
    shard: input.shard,
    fingerprints,
    assignment: material.assignment,
    policy,
    earlier: hasFreeDays ? (earlier ?? addition?.otherClasses.earlier) : undefined,
    compared: other?.listed ?? addition?.otherClasses.compared,
    format: download.format,
    roster: members ?? null,
    entries,
    strays: download.strays,
    warnings: [...new Set([...ofSandbox, ...(roster?.notes ?? []), ...warnings, ...(other?.warnings ?? [])])],
    adjustedSubmissions: {},
  };
  const ours = new Set(entriesOf(record).map(({ work }) => work));
  const handIns = students.flatMap(({ handIn }) => (handIn && ours.has(handIn.id) ? [handIn] : []));
  return {
    record: withFreeLateDays(addition?.complete(record) ?? record),
    otherSources: other?.sources,
    conditions,
    template: material.template,
    handIns: new Map(handIns.map((handIn) => [handIn.id, handIn])),
  };
}
