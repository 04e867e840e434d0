export const DEFAULT_PORT = 4410;

/** Takes a host to listen on, or the value of a `Host` header. */
export const isLoopbackHost = (host: string): boolean => /^(::1|(127\.0\.0\.1|localhost|\[::1\])(:\d+)?)$/i.test(host);

/** The host names that a request was sent to. A reverse proxy keeps the original in `Host` or in `X-Forwarded-Host`. */
export const listRequestHosts = (headers: Headers): string[] => [
  headers.get('host') ?? '',
  ...(headers.get('x-forwarded-host')?.split(/\s*,\s*/) ?? []),
];

/** Whether another site, or another port of this machine, made the browser send it. Following a link is fine. */
export function isCrossOriginRequest({ headers, method }: Pick<Request, 'headers' | 'method'>): boolean {
  const origin = headers.get('origin');
  if (origin !== null) return !URL.canParse(origin) || !listRequestHosts(headers).includes(new URL(origin).host);
  const isLink = method === 'GET' && headers.get('sec-fetch-dest') === 'document';
  return !isLink && ['cross-site', 'same-site'].includes(headers.get('sec-fetch-site') ?? '');
}

/** Whether the browser used HTTPS. TLS ends at a reverse proxy, so only the headers show it. */
export const isHttpsRequest = (headers: Headers): boolean =>
  /^https/.test(headers.get('origin') ?? '') || /^https/.test(headers.get('x-forwarded-proto') ?? '');
