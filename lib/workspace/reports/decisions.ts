import { getTodayIsoDate } from '../../findings/status';
import { hashReportResults } from '../../report/changes/build-snapshot';
import { computeFileDigest, type ReportCopy, reportCopySchema } from '../../report/decision/copy';
import { REPORT_CHANGED_MESSAGE, type ReportDecision, reportDecisionInputSchema } from '../../report/decision/decision';
import type { Report } from '../../report/report';
import type { ReportSource } from '../../report/subject';
import { buildReportHeadline, describeUnfinishedCampaign } from '../../report/wording';
import { addReportDecision, findReportDecisions, getFrozenReportText } from '../../store/report-decisions';
import { assertDefined, InputError, parseUserInput } from '../../support/errors';
import { defineHeavyTask } from '../background/task';
import { loadAvailableTargets } from '../settings/targets';
import type { Workspace } from '../workspace';
import { loadReportSnapshot } from './changes';
import { assessReportDecision, type DecidedSetup, loadSetupDrift, type SetupDrift } from './decision-state';
import { getReportSubject, loadFullReport } from './reports';
import { getReportKind } from './scope';
import { loadReportSetup } from './setup';

/** Why this report takes no decision, if it takes none. */
export function findDecisionObstacle(subject: ReportSource): string | undefined {
  if (subject.campaign?.proof) return 'This campaign is part of a proof. Decide on the report that shows the proof.';
  if (getReportKind(subject) === 'examples') return 'The example runs are not of your agent, so they take no decision.';
  return undefined;
}

async function getDecidableSubject(workspace: Workspace, id: string): Promise<ReportSource> {
  const subject = await getReportSubject(workspace, id);
  const obstacle = findDecisionObstacle(subject);
  if (obstacle) throw new InputError(obstacle);
  return subject;
}

async function writeCopy(
  workspace: Workspace,
  id: string,
  { writtenOn, since }: Omit<ReportCopy, 'sha256'>,
): Promise<{ report: Report; html: string }> {
  // On demand, so that no other command waits for the format's libraries.
  const { renderHtmlReport } = await import('../../report/html/document');
  const report = await loadFullReport(workspace, id, { since });
  return { report, html: renderHtmlReport({ ...report, generatedAt: writtenOn }) };
}

async function loadDecidedSetup(workspace: Workspace, subject: ReportSource, report: Report): Promise<DecidedSetup> {
  const setup = await loadReportSetup(workspace, subject, report.proof?.id);
  const available = (await loadAvailableTargets(workspace)).map(({ name }) => name);
  return { setup, savedTargets: setup.targets.map(({ name }) => name).filter((name) => available.includes(name)) };
}

export interface ReportForDecision extends SetupDrift {
  copy: ReportCopy;
  title: string;
  headline: string;
  unfinished?: string;
}

async function identifyCurrentCopy(workspace: Workspace, id: string, since?: string): Promise<ReportForDecision> {
  const [subject, writtenOn] = [await getDecidableSubject(workspace, id), getTodayIsoDate()];
  const { report, html } = await writeCopy(workspace, id, { writtenOn, since });
  return {
    copy: { sha256: computeFileDigest(html), writtenOn, since },
    title: report.title,
    headline: buildReportHeadline(report),
    unfinished: describeUnfinishedCampaign(report),
    ...(await loadSetupDrift(workspace, subject, await loadDecidedSetup(workspace, subject, report))),
  };
}

/** The report as it is now, named by its digest. Nothing is stored. */
export const prepareReportForDecision = defineHeavyTask('Writing the report to decide on', identifyCurrentCopy);

async function writeCopyIfUnchanged(workspace: Workspace, id: string, copy: ReportCopy): Promise<string | undefined> {
  const { html } = await writeCopy(workspace, id, copy);
  return computeFileDigest(html) === copy.sha256 ? html : undefined;
}

/** The HTML that a copy names. Nothing if the report has changed since. */
export const loadReportCopy = defineHeavyTask('Writing a copy of the report', writeCopyIfUnchanged);

async function addDecisionIfUnchanged(
  workspace: Workspace,
  id: string,
  given: unknown,
  read: unknown,
): Promise<ReportDecision> {
  const [input, copy] = [parseUserInput(reportDecisionInputSchema, given), parseUserInput(reportCopySchema, read)];
  if (input.until && input.until < getTodayIsoDate())
    throw new InputError(`${input.until} is past. Choose a later day.`);
  const subject = await getDecidableSubject(workspace, id);
  const { report, html } = await writeCopy(workspace, id, copy);
  if (computeFileDigest(html) !== copy.sha256) throw new InputError(REPORT_CHANGED_MESSAGE);

  const json = (await import('../../report/json')).renderJsonReport(report);
  const digests = { html: copy.sha256, json: computeFileDigest(json), results: hashReportResults(report) };
  const added = await addReportDecision(
    workspace.database,
    subject.id,
    report.decision?.number ?? 0,
    { input, digests, ...(await loadDecidedSetup(workspace, subject, report)) },
    { html, json, snapshot: await loadReportSnapshot(workspace, subject, report) },
  );
  if (!added) throw new InputError(REPORT_CHANGED_MESSAGE);
  const [stored] = await findReportDecisions(workspace.database, { id: added });
  return assessReportDecision(workspace, subject, assertDefined(stored, 'the decision'));
}

/** `read` names the copy that the reviewer read. The report is written again, and must come out the same. */
export const recordReportDecision = defineHeavyTask('Recording the decision', addDecisionIfUnchanged);

/** A decision's frozen copy, with a name for its file. */
export async function loadFrozenReport(
  { database }: Workspace,
  id: string,
  format: 'html' | 'json',
): Promise<{ name: string; text: string }> {
  const [decision] = await findReportDecisions(database, { id });
  if (!decision) throw new InputError(`There is no decision "${id}".`);
  const text = await getFrozenReportText(database, decision.id, format);
  if (computeFileDigest(text) !== decision.digests[format])
    throw new InputError('This frozen copy does not match its digest. The database was damaged or edited.');
  return { name: `harmflow-${decision.campaign}-decision-${decision.number}.${format}`, text };
}
