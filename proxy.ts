import { randomBytes } from 'node:crypto';
import { type NextRequest, NextResponse } from 'next/server';
import { isAccessTokenSet } from '@/lib/access/access-token';
import { hasValidBearerToken } from '@/lib/access/bearer';
import { buildContentSecurityPolicy, DEFAULT_SECURITY_HEADERS } from '@/lib/access/headers';
import { isCrossOriginRequest, isLoopbackHost, listRequestHosts } from '@/lib/access/origin';
import { getCookieName, isSignedIn } from '@/lib/access/sessions';
import { buildSignInPath, SIGNED_OUT_MESSAGE, SIGNED_OUT_PATH } from '@/lib/access/sign-in';

const RETURN_SECONDS = 10 * 60;

// Next passes the text of a refusal on to the page only if this is its exact type.
const refuse = (status: number, text: string): Response =>
  new Response(text, { status, headers: { 'content-type': 'text/plain' } });

const isAsset = (path: string): boolean => path === '/icon.svg' || path.startsWith('/_next/static/');
const isSignIn = (path: string): boolean => /^\/sign-in($|\/[\w-]+($|\/))/.test(path);
const isRead = ({ method }: NextRequest): boolean => method === 'GET' || method === 'HEAD';

/** Any page runs a server action that is posted to it, so the sign-in page can only be read, and its form has a route. */
function isOpen(request: NextRequest): boolean {
  const { pathname } = request.nextUrl;
  if (request.headers.has('next-action')) return false;
  return isRead(request) ? isSignIn(pathname) || isAsset(pathname) : pathname === '/api/sign-in';
}

async function findRefusalResponse(request: NextRequest): Promise<Response | undefined> {
  // Any web site can point a name of its own at 127.0.0.1. It would not have the session's cookie either.
  if (!isAccessTokenSet() && !listRequestHosts(request.headers).every(isLoopbackHost))
    return refuse(403, 'HarmFlow answers only at 127.0.0.1 and localhost, unless HARMFLOW_TOKEN is set.');
  if (isCrossOriginRequest(request))
    return refuse(403, 'HarmFlow takes no requests from other sites. A reverse proxy must pass on the Host header.');
  if (isOpen(request) || isSignedIn(request.cookies, request.headers)) return undefined;
  if (isRead(request) && (await hasValidBearerToken(request.headers))) return undefined;

  const { pathname, search } = request.nextUrl;
  const wantsPage = request.headers.get('accept')?.includes('text/html') && !request.headers.has('next-action');
  // A form, such as Sign out's, is answered with a page too.
  if (!isRead(request) && wantsPage) return NextResponse.redirect(new URL(SIGNED_OUT_PATH, request.url), 303);
  const isPage = !pathname.startsWith('/api/') || wantsPage;
  if (!isRead(request) || !isPage) return refuse(401, SIGNED_OUT_MESSAGE);
  const response = NextResponse.redirect(new URL(buildSignInPath(pathname + search), request.url));
  // The printed address opens in a new tab, which would not know what page was wanted.
  if (!isAccessTokenSet() && request.headers.get('sec-fetch-dest') === 'document')
    response.cookies.set(getCookieName('return'), pathname + search, {
      httpOnly: true,
      sameSite: 'lax',
      maxAge: RETURN_SECONDS,
    });
  return response;
}

/** Every request passes here, so a new page, route or action is locked without its author's help. */
export async function proxy(request: NextRequest): Promise<Response> {
  const nonce = randomBytes(16).toString('base64');
  const policy = buildContentSecurityPolicy(nonce, process.env.NODE_ENV === 'development');
  // Next takes the nonce for its own scripts from the request's policy, and the layout from `x-nonce`.
  const headers = new Headers(request.headers);
  headers.set('content-security-policy', policy);
  headers.set('x-nonce', nonce);

  const response = (await findRefusalResponse(request)) ?? NextResponse.next({ request: { headers } });
  for (const [name, value] of Object.entries(DEFAULT_SECURITY_HEADERS)) response.headers.set(name, value);
  response.headers.set('content-security-policy', policy);
  if (!isAsset(request.nextUrl.pathname)) response.headers.set('cache-control', 'no-store');
  return response;
}
