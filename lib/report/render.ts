import { toCsv } from './csv';
import type { Format } from './formats';
import { toHtml } from './html/document';
import { toJson } from './json';
import { toJunit } from './junit';
import type { Report } from './report';
import { toSarif } from './sarif';

export const RENDERERS = {
  html: toHtml,
  sarif: toSarif,
  junit: toJunit,
  csv: toCsv,
  json: toJson,
} satisfies Record<Format, (report: Report) => string>;
