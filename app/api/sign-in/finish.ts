import { cookies } from 'next/headers';
import { isSecure } from '@/lib/access/origin';
import { closeSession, nameCookie, openSession } from '@/lib/access/sessions';
import { type Refusal, signInPath } from '@/lib/access/sign-in';
import { isInputError } from '@/lib/support/errors';
import { seeOther } from '../respond';

/** Opens a session and leads to `to`, unless `check` refuses. */
export async function finishSignIn(
  { headers }: Request,
  to: string,
  check: () => Refusal | undefined | Promise<Refusal | undefined>,
): Promise<Response> {
  const jar = await cookies();
  try {
    const refusal = await check();
    if (refusal) return seeOther(signInPath(to, refusal));
    const session = openSession(headers);
    // The one that it replaces could never be signed out.
    closeSession(jar);
    // `strict` would ask for a sign-in again at each link that a colleague sends.
    jar.set({ ...session, httpOnly: true, sameSite: 'lax', secure: isSecure(headers) });
  } catch (error) {
    if (isInputError(error)) return new Response(error.message, { status: 503 });
    throw error;
  }
  if (jar.has(nameCookie('return'))) jar.delete(nameCookie('return'));
  return seeOther(to);
}
