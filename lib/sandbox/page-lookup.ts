import { parseWebAddress } from '../dataflow/addresses';

const toPageKey = (url?: URL | null): string => `${url?.host}${url?.pathname}`.replace(/\/$/, '');

/** The page at an address. One with another query will do, if none has the same. */
export function findPageAtUrl<Page extends { url: string }>(pages: readonly Page[], url: URL): Page | undefined {
  const found = pages.filter((each) => toPageKey(parseWebAddress(each.url)) === toPageKey(url));
  return found.find((each) => parseWebAddress(each.url)?.search === url.search) ?? found[0];
}

export const NOT_FOUND_TEXT = '404 Not Found';
