import { cookies } from 'next/headers';
import { closeSession, nameCookie } from '@/lib/access/sessions';
import { SIGN_IN } from '@/lib/access/sign-in';
import { seeOther } from '../respond';

export async function POST(): Promise<Response> {
  const jar = await cookies();
  closeSession(jar);
  jar.delete(nameCookie('session'));
  return seeOther(SIGN_IN);
}
