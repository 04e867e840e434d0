import { toCsv } from './csv';
import type { Format } from './formats';
import { toHtml } from './html/document';
import { toJson } from './json';
import { toJunit } from './junit';
import type { Report } from './report';
import { toSarif } from './sarif';

export const RENDERERS: Record<Format, (report: Report) => string> = {
  html: toHtml,
  sarif: toSarif,
  junit: toJunit,
  csv: toCsv,
  json: toJson,
};
