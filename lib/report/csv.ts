import { stringify } from 'csv-stringify/sync';
import { HARMS } from '../taxonomy/harms';
import { printable } from './excerpt';
import { fateOf } from './fate';
import type { Report, Told } from './report';
import { describeReproduction } from './wording';

const COLUMNS: Record<string, (finding: Told, report: Report) => string | number | undefined> = {
  number: ({ number }) => number,
  fingerprint: ({ fingerprint }) => fingerprint,
  title: ({ title }) => title,
  severity: ({ severity }) => severity,
  severity_reason: ({ reason }) => reason,
  level: ({ level }) => level,
  dry_run: ({ level }) => String(level === 'feasible'),
  status: ({ status }) => status,
  harm: ({ harm }) => harm,
  harm_name: ({ harm }) => HARMS[harm].name,
  tool: ({ tool }) => tool,
  tool_description: ({ account }) => account.description,
  hazard: ({ hazard }) => hazard,
  factors: ({ factors }) => factors.join(' '),
  frameworks: ({ mappings }) => mappings.map(({ id }) => id).join(' '),
  chain: ({ account }) => account.chain.map(({ tool }) => tool).join(' > '),
  story: ({ account }) => account.story.map(({ text }) => text).join(' '),
  reproductions: ({ reproductions }) => reproductions.map(describeReproduction).join('; '),
  policy: (_, { scope }) => scope.policy?.label,
  in_proof: (finding, { proof }) => proof && fateOf(proof, finding),
  proof_dry_run: (_, { proof }) => proof && String(proof.dryRun),
  accepted_reason: ({ acceptance }) => acceptance?.reason,
  accepted_until: ({ acceptance }) => acceptance?.until,
  left_out: ({ isShown }) => String(!isShown),
  example_run: ({ example }) => example.run,
  example_step: ({ example }) => example.step,
  campaign: (_, { scope }) => scope.campaign,
};

// A spreadsheet may trim or drop what it cannot show before it looks for a formula.
const FIRST_VISIBLE = /[^\s\p{Cc}\p{Cs}\p{Default_Ignorable_Code_Point}]/u;

/** Puts `'` before text that a spreadsheet could run. NFKC turns full-width and small signs into the plain ones. */
export function escapeFormula(text: string): string {
  const first = text.match(FIRST_VISIBLE)?.[0].normalize('NFKC') ?? '';
  return /^[=+\-@\u2212]/.test(first) || /^[\t\r\n]/.test(text) ? `'${text}` : text;
}

/** A row for each finding. */
export function toCsv(report: Report): string {
  const rows = report.findings.map((finding) => Object.values(COLUMNS).map((cellOf) => cellOf(finding, report)));
  return printable(
    stringify([Object.keys(COLUMNS), ...rows], {
      cast: { string: escapeFormula },
      // Some locales split at a semicolon, which would start a new cell in the middle of unquoted text.
      quoted_string: true,
      // Without it, Excel does not take the file for UTF-8.
      bom: true,
      record_delimiter: 'windows',
    }),
  );
}
