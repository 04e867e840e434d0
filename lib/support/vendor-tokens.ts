import { rules } from '@secretlint/secretlint-rule-preset-recommend';

/** The first two report a whole address, host and all. The third would let a text exempt itself. */
const EXCLUDED_RULES = /basicauth|database-connection-string|filter-comments/;

interface Scanner {
  file?(source: { content: string }): unknown;
}

let reported: string[] = [];

// Secretlint's engine is asynchronous, but its rules are not. They hand each token to the translator of their messages.
const context = {
  createTranslator: () => (_: string, data: Record<string, string>) => Object.values(data),
  report: ({ message }: { message: string[] }) => reported.push(...message),
};
const scanners = rules
  .filter(({ meta }) => !EXCLUDED_RULES.test(meta.id))
  .map((rule) => rule.create(context as never, {}) as Scanner);

/** The tokens that secretlint's recommended rules know. Of a webhook's address, only the last part is the secret. */
export function findVendorApiTokens(content: string): string[] {
  reported = [];
  for (const scanner of scanners) scanner.file?.({ content });
  // A rule may also name the type of its token.
  return reported
    .filter((value) => value.length >= 16 && content.includes(value))
    .map((value) => value.replace(/^https:.*\//, ''));
}
