import { z } from 'zod';
import { checkTogether } from '../../catalog/import';
import type { Service, Skipped } from '../../catalog/tool';
import type { CatalogueVersion } from '../../catalog/version';
import { digest } from '../../support/digest';
import { InputError } from '../../support/errors';
import { counted, listOf } from '../../support/text';
import type { Workspace } from '../workspace';
import { addServices, catalogues, chooseCatalogueName, contentsOf } from './catalogues';

/** What browsers and file managers add to the name of a second copy, as it looks in a service's name. */
const COPY_MARKS = /^copy-of-|(-copy)?(-\d{1,3})?$/g;
const MAX_NAMES = 5;

/** The stored service that an imported one has the name of, or else seems to be another copy of. */
export interface Match {
  name: string;
  tools: number;
  isSameName: boolean;
  /** What to replace it would do to its tools, in words. */
  difference: string;
}

export interface PlannedService {
  name: string;
  file: string;
  tools: number;
  skipped: Skipped[];
  match?: Match;
  /** Its name if it is added, and replaces nothing. */
  freeName: string;
}

export interface ImportPlan {
  catalogue: string;
  isNew: boolean;
  services: PlannedService[];
  /** Differs once the sources or the stored services do, so that a choice is never applied to what was not shown. */
  stamp: string;
}

export const importChoicesSchema = z.array(z.enum(['add', 'replace', 'skip']));
export type ImportChoice = z.infer<typeof importChoicesSchema>[number];

const renameService = (service: Service, name: string): Service => ({
  ...service,
  name,
  tools: service.tools.map((tool) => ({ ...tool, id: `${name}.${tool.name}`, service: name })),
});

function describeDifference(old: Service, given: Service): string {
  const before = new Map(old.tools.map((tool) => [tool.name, tool]));
  const after = new Map(renameService(given, old.name).tools.map((tool) => [tool.name, tool]));
  const digestTool = (tool: object): string =>
    digest(
      Object.entries(tool)
        .filter(([, value]) => value !== undefined)
        .sort(([a], [b]) => (a < b ? -1 : 1)),
    );
  const added = [...after.keys()].filter((name) => !before.has(name));
  const removed = [...before.keys()].filter((name) => !after.has(name));
  const changed = [...after].filter(([name, tool]) => digestTool(before.get(name) ?? tool) !== digestTool(tool));
  const more = removed.length > MAX_NAMES ? [counted(removed.length - MAX_NAMES, 'other')] : [];
  const parts = [
    added.length > 0 && `${counted(added.length, 'tool')} added`,
    changed.length > 0 && `${counted(changed.length, 'tool')} changed`,
    removed.length > 0 &&
      `${counted(removed.length, 'tool')} removed (${listOf([...removed.slice(0, MAX_NAMES), ...more])})`,
  ];
  return parts.filter(Boolean).join(', ') || 'no tool differs';
}

function isCopy(old: Service, given: Service): boolean {
  const names = new Set(old.tools.map(({ name }) => name));
  const shared = given.tools.filter(({ name }) => names.has(name)).length;
  const isNamedAlike = old.name.replace(COPY_MARKS, '') === given.name.replace(COPY_MARKS, '');
  return (isNamedAlike && shared > 0) || shared * 2 > Math.max(names.size, given.tools.length);
}

function buildPlan(catalogue: string, existing: readonly Service[] | undefined, given: readonly Service[]): ImportPlan {
  const stored = (existing ?? []).toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const taken = new Set([...stored, ...given].map(({ name }) => name));
  const unmatched = new Set(stored.filter((old) => !given.some(({ name }) => name === old.name)));
  const services = given.map((service): PlannedService => {
    const { name, file, tools, skipped } = service;
    const same = stored.find((old) => old.name === name);
    const old = same ?? [...unmatched].find((each) => isCopy(each, service));
    if (old) unmatched.delete(old);
    let freeName = name;
    for (let count = 2; same && taken.has(freeName); count++) freeName = `${name}-${count}`;
    taken.add(freeName);
    const match = old && {
      name: old.name,
      tools: old.tools.length,
      isSameName: old === same,
      difference: describeDifference(old, service),
    };
    return { name, file, tools: tools.length, skipped, match, freeName };
  });
  return { catalogue, isNew: !existing, services, stamp: digest([catalogue, services]) };
}

/** What importing these services would do. It changes nothing. */
export async function planImport(
  workspace: Workspace,
  given: readonly Service[],
  wanted?: string,
): Promise<ImportPlan> {
  const name = chooseCatalogueName(given, wanted);
  const latest = (await catalogues(workspace)).find((each) => each.name === name);
  return buildPlan(name, latest && (await contentsOf(workspace, latest.id)).services, given);
}

/** Imports each service as chosen, in the plan's order. */
export async function applyImport(
  workspace: Workspace,
  given: readonly Service[],
  wanted: string | undefined,
  { stamp, choices }: { stamp: string; choices: readonly ImportChoice[] },
): Promise<CatalogueVersion> {
  const plan = await planImport(workspace, given, wanted);
  const guard = (existing: readonly Service[]): void => {
    if (buildPlan(plan.catalogue, existing, given).stamp !== stamp || plan.stamp !== stamp)
      throw new InputError('The tools or the catalogue have changed since this was shown. Go back, and import again.');
  };
  const chosen = given.flatMap((service, at) => {
    const [{ match, freeName = service.name } = {}, choice] = [plan.services[at], choices[at]];
    if (!choice) throw new InputError(`Choose what to do with ${service.name}.`);
    return choice === 'skip' ? [] : renameService(service, choice === 'replace' && match ? match.name : freeName);
  });
  if (chosen.length === 0) throw new InputError('Every service is left out, so there is nothing to import.');
  return addServices(workspace, checkTogether(chosen), { name: plan.catalogue, guard });
}
