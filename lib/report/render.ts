import { renderCsvReport } from './csv';
import type { ReportFormat } from './formats';
import { renderHtmlReport } from './html/document';
import { renderJsonReport } from './json';
import { renderJunitReport } from './junit';
import type { Report } from './report';
import { renderSarifReport } from './sarif';

export const REPORT_RENDERERS = {
  html: renderHtmlReport,
  sarif: renderSarifReport,
  junit: renderJunitReport,
  csv: renderCsvReport,
  json: renderJsonReport,
} satisfies Record<ReportFormat, (report: Report) => string>;
