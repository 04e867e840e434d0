import { cookies } from 'next/headers';
import { closeSession, SESSION_COOKIE } from '@/lib/access/sessions';
import { SIGN_IN } from '@/lib/access/sign-in';
import { seeOther } from '../respond';

export async function POST(): Promise<Response> {
  const jar = await cookies();
  await closeSession(jar.get(SESSION_COOKIE)?.value);
  jar.delete(SESSION_COOKIE);
  return seeOther(SIGN_IN);
}
