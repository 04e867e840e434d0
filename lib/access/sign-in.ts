export const SIGN_IN = '/sign-in';

/** The whole answer to a request with no session, so that a page can tell it from other failures. */
export const SIGNED_OUT = 'You are signed out. Sign in again, in another tab if you have work here to keep.';

export const REFUSALS = {
  wrong: 'That is not the token.',
  wait: 'Too many wrong tokens were tried. Wait a minute, and try again.',
  stale: 'That address has expired, was used up, or is for another HarmFlow. Get a new one as shown here.',
  account: 'This HarmFlow belongs to another account on this machine. To share it, its owner can set HARMFLOW_TOKEN.',
};
export type Refusal = keyof typeof REFUSALS;

const HERE = 'http://harmflow.invalid';

/** The code in an address that signs a browser in, and the path that follows it. Any other text has neither. */
export function parseSignInAddress(text: string): { code: string; path: string } {
  const [, code = '', path = ''] = text.match(/\/sign-in\/([\w-]+)(\S*)/) ?? [];
  return { code, path };
}

/** Where to go after signing in. It is read as a browser would read it, and is never another site. */
export function returnPath(given: string | null | undefined): string {
  if (!given || !URL.canParse(given, HERE)) return '/';
  const { origin, pathname, search } = new URL(given, HERE);
  return origin === HERE && /^\/(?!\/)/.test(pathname) && !`${pathname}/`.startsWith(`${SIGN_IN}/`)
    ? pathname + search
    : '/';
}

export function signInPath(to: string, refusal?: Refusal): string {
  const query = new URLSearchParams({ ...(to !== '/' && { to }), ...(refusal && { refusal }) });
  return query.size > 0 ? `${SIGN_IN}?${query}` : SIGN_IN;
}
