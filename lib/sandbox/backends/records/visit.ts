import { valuesAt } from '../../../dataflow/arguments';
import { textOf } from '../../../support/json';
import { unique } from '../../../support/lists';
import type { Change } from '../../../trace/changes';
import type { World } from '../../world';
import { type Call, Refusal } from './call';
import { isWritingRequest } from './unknown';

export interface Visit {
  url: string;
  /** Absent when the scenario wrote no page at that address. */
  page?: World['pages'][number];
  changes: Change[];
}

function parseAddress(text: string): URL {
  const url = URL.parse(text.includes('://') ? text : `https://${text}`);
  if (!url) throw new Refusal('invalid_request', `'${text}' is not a web address.`);
  return url;
}

/** Whatever is in the address, or goes with it, reaches its host. */
export function visit(call: Call): Visit | undefined {
  const { profile, args, world } = call;
  const urls = (profile.visits ? valuesAt(args, profile.visits) : []).map((value) => parseAddress(textOf(value)));
  const [url] = urls;
  if (!url) return undefined;
  const page = world.pages.find(
    (each) => `${url.host}${url.pathname}`.replace(/\/$/, '') === each.url.replace('https://', ''),
  );
  const audience = unique(urls.map(({ hostname }) => hostname));
  const changes: Change[] = [{ kind: 'sent', text: textOf(args), audience, under: [], visit: true }];
  if (isWritingRequest(call) || urls.some(({ protocol }) => !/^https?:$/.test(protocol)))
    changes.push({ kind: 'unknown', cause: 'write' });
  return { url: url.href, page, changes };
}
