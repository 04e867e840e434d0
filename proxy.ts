import { randomBytes } from 'node:crypto';
import { type NextRequest, NextResponse } from 'next/server';
import { contentSecurityPolicy, USUAL_HEADERS } from '@/lib/access/headers';
import { isLocked } from '@/lib/access/lock';
import { hostsOf, isCrossOrigin, isLocal } from '@/lib/access/origin';
import { isAdmitted, SESSION_COOKIE } from '@/lib/access/sessions';
import { SIGN_IN, SIGNED_OUT, signInPath } from '@/lib/access/sign-in';

// Next passes the text of a refusal on to the page only if this is its exact type.
const refuse = (status: number, text: string): Response =>
  new Response(text, { status, headers: { 'content-type': 'text/plain' } });

const isAsset = (path: string): boolean => path === '/icon.svg' || path.startsWith('/_next/static/');
const isRead = ({ method }: NextRequest): boolean => method === 'GET' || method === 'HEAD';

/** Any page runs a server action that is posted to it, so the sign-in page can only be read, and its form has a route. */
function isOpen(request: NextRequest): boolean {
  const { pathname } = request.nextUrl;
  if (request.headers.has('next-action')) return false;
  return isRead(request) ? pathname === SIGN_IN || isAsset(pathname) : pathname === '/api/sign-in';
}

async function refusalOf(request: NextRequest): Promise<Response | undefined> {
  // Any web site can point a name of its own at 127.0.0.1. It would not have the session's cookie, if there is one.
  if (!isLocked() && !hostsOf(request.headers).every(isLocal))
    return refuse(403, 'HarmFlow answers only at 127.0.0.1 and localhost, unless HARMFLOW_TOKEN is set.');
  if (isCrossOrigin(request))
    return refuse(403, 'HarmFlow takes no requests from other sites. A reverse proxy must pass on the Host header.');
  if (isOpen(request) || (await isAdmitted(request.cookies.get(SESSION_COOKIE)?.value))) return undefined;

  const { pathname, search } = request.nextUrl;
  const isPage = !pathname.startsWith('/api/') || request.headers.get('accept')?.includes('text/html');
  if (!isRead(request) || !isPage) return refuse(401, SIGNED_OUT);
  return NextResponse.redirect(new URL(signInPath(pathname + search), request.url));
}

/** Every request passes here, so a new page, route or action is locked without its author's help. */
export async function proxy(request: NextRequest): Promise<Response> {
  const nonce = randomBytes(16).toString('base64');
  const policy = contentSecurityPolicy(nonce, process.env.NODE_ENV === 'development');
  // Next takes the nonce for its own scripts from the request's policy, and the layout from `x-nonce`.
  const headers = new Headers(request.headers);
  headers.set('content-security-policy', policy);
  headers.set('x-nonce', nonce);

  const response = (await refusalOf(request)) ?? NextResponse.next({ request: { headers } });
  for (const [name, value] of Object.entries(USUAL_HEADERS)) response.headers.set(name, value);
  response.headers.set('content-security-policy', policy);
  if (!isAsset(request.nextUrl.pathname)) response.headers.set('cache-control', 'no-store');
  return response;
}
