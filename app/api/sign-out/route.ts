import { cookies } from 'next/headers';
import { endSignInSession, getCookieName } from '@/lib/access/sessions';
import { SIGN_IN_PATH } from '@/lib/access/sign-in';
import { createRedirectResponse } from '../respond';

export async function POST(): Promise<Response> {
  const jar = await cookies();
  endSignInSession(jar);
  jar.delete(getCookieName('session'));
  return createRedirectResponse(SIGN_IN_PATH);
}
