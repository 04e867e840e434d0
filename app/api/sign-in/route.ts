import { cookies } from 'next/headers';
import { Attempts } from '@/lib/access/attempts';
import { isSecure } from '@/lib/access/origin';
import { openSession, SESSION_COOKIE, SESSION_SECONDS } from '@/lib/access/sessions';
import { returnPath, signInPath } from '@/lib/access/sign-in';
import { seeOther } from '../respond';

const LONGEST_FORM = 16 * 1024;

const attempts = new Attempts();

export async function POST(request: Request): Promise<Response> {
  // A form always states its length, and anyone may post here.
  if (Number(request.headers.get('content-length') ?? Number.POSITIVE_INFINITY) > LONGEST_FORM)
    return new Response('Expected a form of at most 16 KB.', { status: 413 });
  const form = new URLSearchParams(await request.text());
  const to = returnPath(form.get('to'));
  const refusal = await attempts.refusalOf(form.get('token') ?? '', request.headers);
  if (refusal) return seeOther(signInPath(to, refusal));
  (await cookies()).set(SESSION_COOKIE, await openSession(), {
    httpOnly: true,
    // `strict` would ask for the token again at each link that a colleague sends.
    sameSite: 'lax',
    secure: isSecure(request.headers),
    maxAge: SESSION_SECONDS,
  });
  return seeOther(to);
}
