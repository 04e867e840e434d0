import { z } from 'zod';

const FORMAT_NAMES = ['html', 'sarif', 'junit', 'csv', 'json'] as const;
export const reportFormatSchema = z.enum(FORMAT_NAMES, `The format is one of ${FORMAT_NAMES.join(', ')}.`);
export type ReportFormat = z.infer<typeof reportFormatSchema>;

export const REPORT_FORMATS: Record<ReportFormat, { label: string; use: string; extension: string; type: string }> = {
  html: { label: 'HTML', use: 'Opens offline, and prints to PDF', extension: 'html', type: 'text/html' },
  sarif: { label: 'SARIF', use: 'For code scanning', extension: 'sarif', type: 'application/sarif+json' },
  junit: { label: 'JUnit', use: "For a CI server's test view", extension: 'xml', type: 'application/xml' },
  csv: { label: 'CSV', use: 'For a spreadsheet', extension: 'csv', type: 'text/csv' },
  json: { label: 'JSON', use: 'For your own scripts', extension: 'json', type: 'application/json' },
};
