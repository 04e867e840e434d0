import type { NextRequest } from 'next/server';

const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

/** Any web site can point a name of its own at 127.0.0.1, so listening on loopback alone does not keep it out. */
export function proxy(request: NextRequest): Response | undefined {
  if (LOOPBACK.test(request.headers.get('host') ?? '')) return undefined;
  return new Response('HarmFlow answers only at 127.0.0.1 and localhost.', { status: 403 });
}
