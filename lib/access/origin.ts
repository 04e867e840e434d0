export const DEFAULT_PORT = 4410;

/** Of a host as it is listened on, or as a `Host` header gives it. */
export const isLocal = (host: string): boolean => /^(::1|(127\.0\.0\.1|localhost|\[::1\])(:\d+)?)$/i.test(host);

/** The names that a request was sent to. A reverse proxy keeps the browser's in one header or the other. */
export const hostsOf = (headers: Headers): string[] => [
  headers.get('host') ?? '',
  ...(headers.get('x-forwarded-host')?.split(/\s*,\s*/) ?? []),
];

/** Whether another site, or another port of this machine, made the browser send it. Following a link is fine. */
export function isCrossOrigin({ headers, method }: Pick<Request, 'headers' | 'method'>): boolean {
  const origin = headers.get('origin');
  if (origin !== null) return !URL.canParse(origin) || !hostsOf(headers).includes(new URL(origin).host);
  const isLink = method === 'GET' && headers.get('sec-fetch-dest') === 'document';
  return !isLink && ['cross-site', 'same-site'].includes(headers.get('sec-fetch-site') ?? '');
}

/** Whether the browser speaks TLS, which ends at a reverse proxy. */
export const isSecure = (headers: Headers): boolean =>
  /^https/.test(headers.get('origin') ?? '') || /^https/.test(headers.get('x-forwarded-proto') ?? '');
