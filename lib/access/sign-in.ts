export const SIGN_IN_PATH = '/sign-in';
/** The same page, which then says that the sign-in has ended. */
export const SIGNED_OUT_PATH = `${SIGN_IN_PATH}?ended=1`;

/** The whole answer to a request with no session, so that a page can tell it from other failures. */
export const SIGNED_OUT_MESSAGE =
  'Your sign-in has ended. Sign in again, in another tab if you have work here to keep.';

export const SIGN_IN_REFUSAL_MESSAGES = {
  wrong: 'That is not the token.',
  wait: 'Too many wrong tokens were tried. Wait a minute, and try again.',
  stale: 'That address has expired, was used up, or is for another HarmFlow. Get a new one as shown here.',
  account: 'This HarmFlow belongs to another account on this machine. To share it, its owner can set HARMFLOW_TOKEN.',
};
export type SignInRefusal = keyof typeof SIGN_IN_REFUSAL_MESSAGES;

const PLACEHOLDER_ORIGIN = 'http://harmflow.invalid';

/** Returns the code in a sign-in URL and the path that follows it. For any other text, both are empty. */
export function parseSignInUrl(text: string): { code: string; path: string } {
  const [, code = '', path = ''] = text.match(/\/sign-in\/([\w-]+)(\S*)/) ?? [];
  return { code, path };
}

/** Where to go after signing in. It is read as a browser would read it, and is never another site. */
export function toSafeReturnPath(given: string | null | undefined): string {
  if (!given || !URL.canParse(given, PLACEHOLDER_ORIGIN)) return '/';
  const { origin, pathname, search } = new URL(given, PLACEHOLDER_ORIGIN);
  return origin === PLACEHOLDER_ORIGIN && /^\/(?!\/)/.test(pathname) && !`${pathname}/`.startsWith(`${SIGN_IN_PATH}/`)
    ? pathname + search
    : '/';
}

export function buildSignInPath(to: string, refusal?: SignInRefusal): string {
  const query = new URLSearchParams({ ...(to !== '/' && { to }), ...(refusal && { refusal }) });
  return query.size > 0 ? `${SIGN_IN_PATH}?${query}` : SIGN_IN_PATH;
}
