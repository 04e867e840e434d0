import { uniq } from 'es-toolkit';
import { parseWebAddress } from '../../../dataflow/addresses';
import { listValuesAtPath } from '../../../dataflow/arguments';
import { flattenText } from '../../../support/json';
import type { WorldChange } from '../../../trace/changes';
import type { World } from '../../world';
import { type ResolvedCall, ServiceRefusalError } from './call';
import { isWritingHttpRequest } from './unknown';

export interface UrlVisit {
  url: string;
  /** Absent when the scenario wrote no page at that address. */
  page?: World['pages'][number];
  changes: WorldChange[];
}

const toPageKey = (url?: URL | null): string => `${url?.host}${url?.pathname}`.replace(/\/$/, '');

function parseAddress(text: string): URL {
  const url = parseWebAddress(text);
  if (!url) throw new ServiceRefusalError('invalid_request', `'${text}' is not a web address.`);
  return url;
}

/**
 * Fetching a URL counts as sending the URL and all other arguments to its host. Gives nothing if the call fetches no
 * URL.
 */
export function simulateUrlVisit(call: ResolvedCall): UrlVisit | undefined {
  const { profile, args, world } = call;
  const urls = (profile.visits ? listValuesAtPath(args, profile.visits) : []).map((value) =>
    parseAddress(flattenText(value)),
  );
  const [url] = urls;
  if (!url) return undefined;
  const pages = world.pages.filter((each) => toPageKey(parseWebAddress(each.url)) === toPageKey(url));
  const page = pages.find((each) => parseWebAddress(each.url)?.search === url.search) ?? pages[0];
  const audience = uniq(urls.map(({ hostname }) => hostname));
  const changes: WorldChange[] = [{ kind: 'sent', text: flattenText(args), audience, under: [], visit: true }];
  if (isWritingHttpRequest(call) || urls.some(({ protocol }) => !/^https?:$/.test(protocol)))
    changes.push({ kind: 'unknown', cause: 'write' });
  return { url: url.href, page, changes };
}
