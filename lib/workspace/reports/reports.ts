import { setImmediate } from 'node:timers/promises';
import { version as release } from '../../../package.json';
import { type Baseline, dropAccepted, type Entry } from '../../findings/baseline';
import type { Finding } from '../../findings/finding';
import { today } from '../../findings/status';
import { findUnresolved } from '../../findings/unresolved';
import type { Account } from '../../report/account';
import type { Format } from '../../report/formats';
import { arrange, type Merged, NO_PROOF, type Presentation, presentationSchema } from '../../report/presentation';
import type { Overview, Report, Told } from '../../report/report';
import type { Subject } from '../../report/subject';
import { standingsOfTools } from '../../report/tools';
import { loadSubject, mergePresentation } from '../../store/presentations';
import { InputError, parseInput } from '../../support/errors';
import { graphOf } from '../catalogues/catalogues';
import { findingsIn } from '../findings/findings';
import type { Workspace } from '../workspace';
import { tell } from './account';
import { checkProof, reportedProof } from './proof';
import { scopeOf, titleOf } from './scope';
import { targetsOf } from './targets';

export const lookUpSubject = ({ database }: Workspace, id: string): Promise<Subject | undefined> =>
  loadSubject(database, id);

export async function findSubject(workspace: Workspace, id: string): Promise<Subject> {
  const subject = await lookUpSubject(workspace, id);
  if (!subject) throw new InputError(`There is no campaign "${id}".`);
  return subject;
}

/** `opened` is what the analyst's changes started from, and by default what is stored. */
export async function savePresentation(
  workspace: Workspace,
  id: string,
  given: unknown,
  opened?: unknown,
): Promise<Merged> {
  const [presentation, subject] = [parseInput(presentationSchema, given), await findSubject(workspace, id)];
  const base = parseInput(presentationSchema, opened ?? subject.presentation);
  const { proof } = presentation;
  if (proof && proof !== NO_PROOF && proof !== base.proof) await checkProof(workspace, subject, proof);
  return mergePresentation(workspace.database, subject.id, presentation, base);
}

/** For one report only. They take the place of what the analyst has stored. */
export type Overrides = Partial<Pick<Presentation, 'summary' | 'proof'>> & Partial<Baseline>;

/** In CI the acceptances are in a baseline file, and not in the database. */
function applyBaseline(finding: Finding, accepted: readonly Entry[] = []): Finding {
  const entry = finding.status === 'open' && accepted.find(({ fingerprint }) => fingerprint === finding.fingerprint);
  return entry ? { ...finding, status: 'accepted', acceptance: { reason: entry.reason, until: entry.until } } : finding;
}

export async function overviewOf(workspace: Workspace, id: string, overrides: Overrides = {}): Promise<Overview> {
  // Read first, so that a report never calls a campaign finished and lacks its last run.
  const subject = await findSubject(workspace, id);
  const { summary = subject.presentation.summary, proof = subject.presentation.proof } = overrides;
  const presentation = parseInput(presentationSchema, { ...subject.presentation, summary, proof });
  const graph = await graphOf(workspace, subject.version.id);
  const { findings, runs, acceptances } = await findingsIn(workspace, { campaign: subject.id });
  return {
    title: titleOf(subject),
    summary: presentation.summary,
    generatedAt: new Date().toISOString(),
    release,
    scope: scopeOf(subject, graph, runs.length),
    targets: await targetsOf(workspace, subject, graph, runs),
    findings: arrange(
      findings.map((finding) => applyBaseline(finding, overrides.accepted)),
      presentation,
    ),
    unaccepted: dropAccepted(findUnresolved(runs), { baseline: overrides, acceptances, day: today() }),
    proof: await reportedProof(workspace, subject, presentation.proof),
    tools: standingsOfTools(graph, runs),
  };
}

export async function reportOf(workspace: Workspace, id: string, overrides?: Overrides): Promise<Report> {
  const overview = await overviewOf(workspace, id, overrides);
  const findings: Told[] = [];
  for (const finding of overview.findings) {
    findings.push({ ...finding, account: await tell(workspace, finding) });
    // The web app has other requests to answer meanwhile.
    await setImmediate();
  }
  return { ...overview, findings };
}

export async function writeReport(
  workspace: Workspace,
  id: string,
  format: Format,
  overrides?: Overrides,
): Promise<{ about: Overview; text: string }> {
  // On demand, so that no other command waits for the formats' libraries.
  const { RENDERERS } = await import('../../report/render');
  // JUnit tells no stories, and they take most of the time.
  if (format === 'junit') {
    const about = await overviewOf(workspace, id, overrides);
    return { about, text: RENDERERS.junit(about) };
  }
  const about = await reportOf(workspace, id, overrides);
  return { about, text: RENDERERS[format](about) };
}

/** One finding's, as this campaign showed it. */
export async function accountIn(workspace: Workspace, campaign: string, fingerprint: string): Promise<Account> {
  const { findings } = await findingsIn(workspace, { campaign });
  const finding = findings.find((each) => each.fingerprint === fingerprint);
  if (!finding) throw new InputError(`This campaign has no finding "${fingerprint}".`);
  return tell(workspace, finding);
}
