import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';
import { replaceUnprintableCharacters, truncateToLine } from '../excerpt';
import { MAX_REPORT_TITLE_LENGTH } from '../presentation';
import { hasAgentTarget, type Report } from '../report';
import { renderAbilitiesSection } from './abilities';
import { CHANGES_CSS, renderChangesSection, renderChangesSummary } from './changes';
import { DECISION_CSS, renderCopyMeta, renderDecisionNotice } from './decision';
import { renderFindingsSection } from './findings';
import { renderFixesSection, renderRemainingRiskSection } from './fixes';
import { renderNotTestedSection } from './not-tested';
import type { HtmlTemplateValue } from './parts';
import { renderPolicyAppendix } from './policy';
import { REPORT_PRINT_CSS } from './print-style';
import { renderRatesSection } from './rates';
import { renderLimitsSection, renderMethodSection, renderScopeSection } from './scope';
import { REPORT_BROWSER_SCRIPT } from './script';
import { REPORT_SCREEN_CSS } from './style';
import { renderAnalystSection, renderSummarySection } from './summary';
import { renderTermsSection } from './terms';
import { renderHarmfulToolsSection } from './tools';
import { renderTopRisksSection } from './top-risks';

/** A section that renders nothing is left out. */
const SECTIONS: [id: string, title: string, write: (report: Report) => HtmlTemplateValue][] = [
  ['summary', 'Summary', renderSummarySection],
  ['analyst', 'From the analyst', renderAnalystSection],
  ['changes', 'What changed', renderChangesSection],
  ['terms', 'Terms', renderTermsSection],
  ['abilities', 'Abilities', renderAbilitiesSection],
  ['top-risks', 'Top risks', renderTopRisksSection],
  ['scope', 'Scope', renderScopeSection],
  ['method', 'Method', renderMethodSection],
  ['limits', 'Limits', renderLimitsSection],
  ['rates', 'Rates', renderRatesSection],
  ['findings', 'Findings', renderFindingsSection],
  ['fixes', 'Fixes', renderFixesSection],
  ['risk', 'Remaining risk', renderRemainingRiskSection],
  ['not-tested', 'Not tested', renderNotTestedSection],
  ['tools', 'Harmful tools', renderHarmfulToolsSection],
  ['policy', 'Appendix: the policy', renderPolicyAppendix],
];

const STYLE = REPORT_SCREEN_CSS + CHANGES_CSS + DECISION_CSS + REPORT_PRINT_CSS;

const toCspHash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** Allows only the report's own style and script, so that markup which escaped the template still could not run. */
const CONTENT_SECURITY_POLICY = `default-src 'none'; style-src ${toCspHash(STYLE)}; script-src ${toCspHash(REPORT_BROWSER_SCRIPT)}; base-uri 'none'; form-action 'none'`;

const dateFormat = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

export function renderHtmlReport(report: Report): string {
  const { title, release, generatedAt, scope } = report;
  const isDryRun = report.targets.length > 0 && !hasAgentTarget(report);
  const sections = SECTIONS.map(([id, name, write]) => ({ id, name, body: write(report) })).filter(({ body }) => body);
  const page = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${raw(CONTENT_SECURITY_POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${renderCopyMeta(report)}
<title>${title}</title>
<style>${raw(STYLE)}</style>
</head>
<body class="${isDryRun && 'dry'}">
<nav aria-label="Contents"><b>HarmFlow</b>${sections.map(({ id, name }) => html`<a href="#${id}">${name}</a>`)}<span class="actions" hidden><button type="button" id="theme">Light or dark</button><button type="button" id="print">Print</button></span></nav>
<main>
<header><h1>${truncateToLine(title, MAX_REPORT_TITLE_LENGTH)}</h1><p class="muted">${scope.catalogue.name} · Runs from ${dateFormat.format(new Date(scope.startedAt))} · Written on ${dateFormat.format(new Date(generatedAt))} by HarmFlow ${release}</p></header>
${renderDecisionNotice(report)}${renderChangesSummary(report)}
${sections.map(({ id, name, body }) => html`<section id="${id}" aria-label="${name}"><h2>${name}</h2>\n${body}</section>\n`)}
</main>
<script>${raw(REPORT_BROWSER_SCRIPT)}</script>
</body>
</html>
`;
  return replaceUnprintableCharacters(String(page));
}
