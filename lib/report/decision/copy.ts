import { hash } from 'node:crypto';
import { z } from 'zod';
import type { InputFile } from '../../catalog/import';
import { InputError } from '../../support/errors';

/** Names one writing of a report's HTML: its digest, and what is needed to write the same bytes again. */
export const reportCopySchema = z.object({
  sha256: z.hash('sha256'),
  writtenOn: z.iso.date(),
  since: z.string().max(64).optional(),
});
export type ReportCopy = z.infer<typeof reportCopySchema>;

/** As `sha256sum` gives it for the file. */
export const computeFileDigest = (contents: string | Uint8Array): string => hash('sha256', contents);

export const COPY_META_NAME = 'harmflow-copy';

const COPY_META = new RegExp(`<meta name="${COPY_META_NAME}" content="([\\d-]{10})(?: ([\\w-]{1,64}))?">`);

export function identifyReportCopy({ name, bytes }: InputFile): ReportCopy {
  const [, writtenOn, since] = new TextDecoder().decode(bytes).match(COPY_META) ?? [];
  const { data } = reportCopySchema.safeParse({ sha256: computeFileDigest(bytes), writtenOn, since });
  if (!data) throw new InputError(`${name} is not an HTML report as this version of HarmFlow writes it.`);
  return data;
}
