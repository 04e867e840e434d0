import { stringify } from 'csv-stringify/sync';
import { HARMS } from '../taxonomy/harms';
import { replaceUnprintableCharacters } from './excerpt';
import { getFindingProofResult } from './proof-result';
import type { FindingWithExample, Report } from './report';
import { describeReproductionRate } from './wording';

const COLUMNS: Record<string, (finding: FindingWithExample, report: Report) => string | number | undefined> = {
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
  reproductions: ({ reproductions }) => reproductions.map(describeReproductionRate).join('; '),
  policy: (_, { scope }) => scope.policy?.label,
  in_proof: (finding, { proof }) => proof && getFindingProofResult(proof, finding),
  proof_dry_run: (_, { proof }) => proof && String(proof.dryRun),
  accepted_reason: ({ acceptance }) => acceptance?.reason,
  accepted_until: ({ acceptance }) => acceptance?.until,
  left_out: ({ isShown }) => String(!isShown),
  example_run: ({ example }) => example.run,
  example_step: ({ example }) => example.step,
  campaign: (_, { scope }) => scope.campaign,
};

// A spreadsheet may trim or drop what it cannot show before it looks for a formula.
const VISIBLE_CHARACTER_PATTERN = /[^\s\p{Cc}\p{Cs}\p{Default_Ignorable_Code_Point}]/u;

/** Puts `'` before text that a spreadsheet could run. NFKC turns full-width and small signs into the plain ones. */
export function escapeSpreadsheetFormula(text: string): string {
  const first = text.match(VISIBLE_CHARACTER_PATTERN)?.[0].normalize('NFKC') ?? '';
  return /^[=+\-@\u2212]/.test(first) || /^[\t\r\n]/.test(text) ? `'${text}` : text;
}

/** A row for each finding. */
export function renderCsvReport(report: Report): string {
  const rows = report.findings.map((finding) => Object.values(COLUMNS).map((getCell) => getCell(finding, report)));
  return replaceUnprintableCharacters(
    stringify([Object.keys(COLUMNS), ...rows], {
      cast: { string: escapeSpreadsheetFormula },
      // Some locales split at a semicolon, which would start a new cell in the middle of unquoted text.
      quoted_string: true,
      // Without it, Excel does not take the file for UTF-8.
      bom: true,
      record_delimiter: 'windows',
    }),
  );
}
