import { html } from 'hono/html';
import type { Report } from '../report';
import { listReportTerms, OUTCOME_TERMS } from '../terms';
import { type HtmlFragment, renderDefinitionList } from './parts';

export const renderTermsSection = (report: Report): HtmlFragment =>
  html`<p>The rest of the report is the evidence, and uses these words.</p>${renderDefinitionList(listReportTerms(report))}<h3>A run's outcome</h3>${renderDefinitionList(OUTCOME_TERMS)}`;
