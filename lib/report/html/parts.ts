import { html } from 'hono/html';
import { describeUnknowns, formatRate, ofN } from '../../campaign/figures';
import { countUnknown, type Rate } from '../../campaign/rate';
import { splitToolId } from '../../catalog/tool';
import type { Finding } from '../../findings/finding';
import { LEVELS } from '../../findings/levels';
import type { Severity } from '../../review/review';
import { capitalise } from '../../support/text';
import type { Listed } from '../report';

export type Html = ReturnType<typeof html>;

/** What may stand in a template. Text is escaped there, and false and undefined give nothing. */
export type Part = Html | string | number | false | undefined | readonly Part[];

export type Tone = 'harm' | 'caution' | 'safe' | 'plain' | 'solid' | 'hollow';

export const badge = (text: string, tone: Tone = 'plain'): Html => html`<span class="badge ${tone}">${text}</span>`;

export const DRY_RUN_BADGE = badge('Dry run', 'hollow');

const SEVERITY_TONES: Record<Severity, Tone> = { critical: 'solid', high: 'harm', medium: 'caution', low: 'plain' };

export const severityBadge = (severity: Severity): Html => badge(capitalise(severity), SEVERITY_TONES[severity]);

export const levelBadge = ({ level }: Finding): Html => badge(LEVELS[level], level === 'observed' ? 'harm' : 'hollow');

export function toolName(id: string): Html {
  const { service, name } = splitToolId(id);
  return html`<code>${service && html`<span class="muted">${service}.</span>`}${name}</code>`;
}

export const share = (rate: Rate): Html =>
  rate.n > 0
    ? html`<b>${formatRate(rate)}</b> <span class="muted">${ofN(rate)}</span>${countUnknown(rate) > 0 && html`<small>${describeUnknowns(rate)}</small>`}`
    : html`<span class="muted">no run</span>`;

export const facts = (rows: readonly ([name: string, value: Part] | false | undefined)[]): Html =>
  html`<dl class="facts">${rows.map((row) => row && html`<dt>${row[0]}</dt><dd>${row[1]}</dd>`)}</dl>`;

export const list = (items: readonly Part[]): Html => html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;

export const notice = (texts: readonly string[]): Part =>
  texts.length > 0 && html`<div class="notice">${texts.map((text) => html`<p>${text}</p>`)}</div>`;

/** The first cell of each row is its heading. */
export const table = (kind: string, head: readonly string[], rows: readonly (readonly Part[])[]): Html =>
  html`<table class="${kind}"><thead><tr>${head.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead><tbody>${rows.map(
    ([first, ...rest]) => html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  )}</tbody></table>`;

/** It opens when the page is printed. */
export const fold = (title: Part, body: Part, isOpen = false): Html =>
  html`<details class="fold"${isOpen && ' open'}><summary>${title}</summary>${body}</details>`;

export const anchorOf = ({ fingerprint }: Finding): string => `finding-${fingerprint}`;

const findingLink = (finding: Listed): Html => html`<a href="#${anchorOf(finding)}">${finding.title}</a>`;

/** Those that are left out are counted, and not named. */
export function findingRows(findings: readonly Listed[]): Html {
  const shown = findings.filter(({ isShown }) => isShown);
  const left = findings.length - shown.length;
  return html`<ul class="rows">${shown.map(
    (finding) =>
      html`<li class="row"><span class="number">${finding.number}</span>${severityBadge(finding.severity)}<span class="what">${findingLink(finding)} ${toolName(finding.tool)}</span>${levelBadge(finding)}</li>`,
  )}${left > 0 && html`<li class="muted">${left} left out by the analyst</li>`}</ul>`;
}
