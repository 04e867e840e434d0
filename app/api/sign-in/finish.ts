import { cookies } from 'next/headers';
import { isHttpsRequest } from '@/lib/access/origin';
import { endSignInSession, getCookieName, startSignInSession } from '@/lib/access/sessions';
import { buildSignInPath, type SignInRefusal } from '@/lib/access/sign-in';
import { isInputError } from '@/lib/support/errors';
import { createRedirectResponse } from '../respond';

/** Opens a session and redirects to `to`, unless `check` returns a refusal. */
export async function finishSignIn(
  { headers }: Request,
  to: string,
  check: () => SignInRefusal | undefined | Promise<SignInRefusal | undefined>,
): Promise<Response> {
  const jar = await cookies();
  try {
    const refusal = await check();
    if (refusal) return createRedirectResponse(buildSignInPath(to, refusal));
    const session = startSignInSession(headers);
    // The previous session is closed now, because it could never be signed out once its cookie is replaced.
    endSignInSession(jar);
    // `strict` would ask for a sign-in again at each link that a colleague sends.
    jar.set({ ...session, httpOnly: true, sameSite: 'lax', secure: isHttpsRequest(headers) });
  } catch (error) {
    if (isInputError(error)) return new Response(error.message, { status: 503 });
    throw error;
  }
  if (jar.has(getCookieName('return'))) jar.delete(getCookieName('return'));
  return createRedirectResponse(to);
}
