import { realpathSync } from 'node:fs';
import { basename, relative, resolve, sep } from 'node:path';
import type { CampaignSuite } from '../campaign/suite';
import { describeSuiteResult, SUITE_CHANGE_KINDS, SUITE_CHANGE_LABELS } from '../findings/suite-results';
import { listEntryNames } from '../scenario/files/names';
import type { ScenarioSource } from '../scenario/files/source';
import { hashJson } from '../support/digest';
import type { SuiteComparison, SuiteSummary } from '../workspace/campaigns/suite';
import { formatTextTable } from './io';

export function toCampaignSuite(path: string, { isFolder, entries }: ScenarioSource): CampaignSuite {
  const [name, names] = [basename(resolve(path)), listEntryNames(entries)];
  return {
    name,
    isFolder,
    // A pipe, such as /dev/stdin, has no real path.
    place: hashJson(isFolder ? realpathSync(path) : resolve(path)),
    scenarios: entries.map(({ file }, at) => ({
      name: names[at] ?? '',
      file: isFolder ? relative(path, file).replaceAll(sep, '/') : name,
    })),
  };
}

function describeChanges(changes: SuiteComparison): string[] {
  const rows = SUITE_CHANGE_KINDS.flatMap((kind) => changes[kind].map((name) => [SUITE_CHANGE_LABELS[kind], name]));
  const since = `campaign ${changes.campaign} (${changes.createdAt.slice(0, 16).replace('T', ' ')} UTC)`;
  return [
    rows.length > 0 ? `Changed since ${since}:` : `Nothing changed since ${since}.`,
    ...formatTextTable(rows),
    ...(changes.note ? [`  ${changes.note}`] : []),
  ];
}

export function describeSuiteSummary({ name, scenarios, changes }: SuiteSummary, target: string): string[] {
  const width = Math.max(...scenarios.map(({ outcome = 'not run' }) => outcome.length));
  return [
    `${target} on the suite ${name}:`,
    ...scenarios.flatMap((each) => {
      const [outcome, detail] = [each.outcome ?? 'not run', describeSuiteResult(each)];
      return [`  ${outcome.padEnd(width)}  ${each.name}`, ...(detail ? [`  ${' '.repeat(width)}    ${detail}`] : [])];
    }),
    '',
    ...(changes ? describeChanges(changes) : [`No earlier campaign of ${target} on this suite is stored here.`]),
    '',
  ];
}
