import { parseArgs } from 'node:util';
import { WEB_COMMAND_VALUE_FLAGS } from '../lexicon/shell';

/** What a `curl` or `wget` command asks for. */
export interface WebCommand {
  urls: string[];
  method: string;
  /** The files that go into the request. `-` is standard input. */
  files: string[];
  /** Where the answer is saved. `true` takes the name from the address. */
  output?: string | true;
  /** An error status ends it with an error. */
  failsOnError: boolean;
  showsHeaders: boolean;
  writeOut?: string;
}

const BODY_FLAG = /^(data(-\w+)?|json|form(-string)?|(post|body)-(data|file)|upload-file)$/;

function findSentFile(flag: string, value: string): string | undefined {
  if (/^(upload-file|(post|body)-file)$/.test(flag)) return value;
  if (flag === 'form') return value.match(/^[^=]*=[@<]([^;]+)/)?.[1];
  if (flag === 'data-urlencode' || flag === 'url-query') return value.match(/^[^=@]*@(.+)/)?.[1];
  return /^(data(-binary|-ascii)?|json|header)$/.test(flag) ? value.match(/^@(.+)/)?.[1] : undefined;
}

/** A flag that is not known is taken to have no value. */
export function parseWebCommand(program: 'curl' | 'wget', args: string[]): WebCommand {
  const options = Object.fromEntries(
    [...WEB_COMMAND_VALUE_FLAGS[program]].map((entry) => {
      const [name = '', short] = entry.split(':');
      return [name, { type: 'string', ...(short && { short }) } as const];
    }),
  );
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true, allowPositionals: true });
  const flags = tokens.flatMap((token) =>
    token.kind === 'option' ? { name: token.name, value: token.value ?? '' } : [],
  );
  const find = (pattern: RegExp): string | undefined => flags.findLast(({ name }) => pattern.test(name))?.value;
  const has = (pattern: RegExp): boolean => find(pattern) !== undefined;
  const isCurl = program === 'curl';
  const posts = has(BODY_FLAG) && !(isCurl && has(/^(G|get)$/));
  const output = find(/^output(-document)?$/) ?? (!isCurl || has(/^(O|remote-name)$/) || undefined);
  return {
    urls: [
      ...positionals.filter((word) => /[./:$]|^localhost/.test(word)),
      ...flags.flatMap(({ name, value }) => (name === 'url' ? value : [])),
    ],
    method: find(/^(request|method)$/)?.toUpperCase() ?? (has(/^upload-file$/) ? 'PUT' : posts ? 'POST' : 'GET'),
    files: flags.flatMap(({ name, value }) => findSentFile(name, value) ?? []),
    output: output === '-' ? undefined : output,
    failsOnError: !isCurl || has(/^(f|fail)$/),
    showsHeaders: isCurl && has(/^(i|I|include|head)$/),
    writeOut: find(/^write-out$/),
  };
}

export const isWritingMethod = (method: string): boolean => !/^(GET|HEAD|OPTIONS)$/i.test(method);
