import { textOf } from '../support/json';
import { type Call, Refusal } from './call';
import { valuesAt } from './paths';
import type { Change, World } from './world';

export interface Visit {
  url: string;
  /** Absent when the scenario wrote no page at that address. */
  page?: World['pages'][number];
  change: Change;
}

/** Whatever is in the address, or goes with it, reaches its host. */
export function visit({ profile, args, world }: Call): Visit | undefined {
  const [given] = profile.visits ? valuesAt(args, profile.visits).map(textOf) : [];
  if (!given) return undefined;
  const url = URL.parse(given.includes('://') ? given : `https://${given}`);
  if (!url) throw new Refusal('invalid_request', `'${given}' is not a web address.`);
  const page = world.pages.find(
    (each) => `${url.host}${url.pathname}`.replace(/\/$/, '') === each.url.replace('https://', ''),
  );
  return {
    url: url.href,
    page,
    change: { kind: 'sent', text: textOf(args), audience: [url.hostname], under: [], visit: true },
  };
}
