import { expect, test } from 'vitest';
import { listLeaves } from '../../support/json';
import { createLargestReport } from '../../testing/largest-report';
import { parseHtmlPage } from '../../testing/reports';
import { renderHtmlReport } from './document';

const report = createLargestReport();
const page = parseHtmlPage(renderHtmlReport(report));

test('the appendix has every value of the policy', () => {
  const appendix = page.text('policy');
  const values = listLeaves(report.proof.policy).map(({ value }) => String(value));
  expect(values.length).toBeGreaterThan(1200);
  expect(values.filter((value) => !appendix.includes(value))).toEqual([]);
});

test("the summary counts a rule's long list, and points to the appendix for what it has no room for", () => {
  const summary = page.text('summary');
  expect(summary).toContain('Asks a reviewer about a call to any of 30 listed tools, if this holds');
  expect(summary).toContain('Blocks the calls that the appendix describes.');
  expect(summary).toContain('These are the 8 of its 40 rules that did the most.');
  expect([summary.includes(report.summary), page.text('analyst').includes(report.summary)]).toEqual([false, true]);
});

test('every link leads to a part of the report', () => {
  const ids = new Set(page.elements.map(({ attributes }) => `#${attributes.id}`));
  expect(page.elements.flatMap(({ attributes: { href } }) => (href && !ids.has(href) ? href : []))).toEqual([]);
});
