import { cookies } from 'next/headers';
import { endSignInSession, getCookieName } from '@/lib/access/sessions';
import { SIGNED_OUT_PATH } from '@/lib/access/sign-in';
import { createRedirectResponse } from '../respond';

export async function POST(): Promise<Response> {
  const jar = await cookies();
  endSignInSession(jar);
  jar.delete(getCookieName('session'));
  return createRedirectResponse(SIGNED_OUT_PATH);
}
