import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';
import { printable } from '../excerpt';
import { hasAgent, type Report } from '../report';
import { findings } from './findings';
import { fixes, risk } from './fixes';
import { DRY_RUN_BADGE, type Html } from './parts';
import { PRINT_STYLE } from './print-style';
import { rates } from './rates';
import { limits, method, scope } from './scope';
import { SCRIPT } from './script';
import { SCREEN_STYLE } from './style';
import { summary } from './summary';
import { tools } from './tools';

const SECTIONS: [id: string, title: string, write: (report: Report) => Html][] = [
  ['summary', 'Summary', summary],
  ['scope', 'Scope', scope],
  ['method', 'Method', method],
  ['limits', 'Limits', limits],
  ['rates', 'Rates', rates],
  ['findings', 'Findings', findings],
  ['fixes', 'Fixes', fixes],
  ['risk', 'Remaining risk', risk],
  ['tools', 'Harmful tools', tools],
];

const STYLE = SCREEN_STYLE + PRINT_STYLE;

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** Only the file's own style and script are let in, so markup that got past the template could still do nothing. */
const POLICY = `default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}; base-uri 'none'; form-action 'none'`;

const day = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

export function toHtml(report: Report): string {
  const { title, release, generatedAt, scope } = report;
  const isDryRun = report.targets.length > 0 && !hasAgent(report);
  const page = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${raw(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(STYLE)}</style>
</head>
<body class="${isDryRun && 'dry'}">
<nav aria-label="Contents"><b>HarmFlow</b>${SECTIONS.map(([id, name]) => html`<a href="#${id}">${name}</a>`)}<span class="actions" hidden><button type="button" id="theme">Light or dark</button><button type="button" id="print">Print</button></span></nav>
<main>
<header><h1>${title}</h1><p class="muted">${isDryRun && DRY_RUN_BADGE} ${scope.catalogue.name} · Runs from ${day.format(new Date(scope.startedAt))} · Written on ${day.format(new Date(generatedAt))} by HarmFlow ${release}</p></header>
${SECTIONS.map(([id, name, write]) => html`<section id="${id}" aria-label="${name}"><h2>${name}</h2>\n${write(report)}</section>\n`)}
</main>
<script>${raw(SCRIPT)}</script>
</body>
</html>
`;
  return printable(String(page));
}
