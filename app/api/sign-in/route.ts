import { isAccessTokenSet } from '@/lib/access/access-token';
import { getSignInRateLimiter } from '@/lib/access/attempts';
import { parseSignInUrl, toSafeReturnPath } from '@/lib/access/sign-in';
import { redeemSignInCode } from '@/lib/access/sign-in-codes';
import { finishSignIn } from './finish';

const MAX_FORM_BYTES = 16 * 1024;

export async function POST(request: Request): Promise<Response> {
  // A form always states its length, and anyone may post here.
  if (Number(request.headers.get('content-length') ?? Number.POSITIVE_INFINITY) > MAX_FORM_BYTES)
    return new Response('Expected a form of at most 16 KB.', { status: 413 });
  const form = new URLSearchParams(await request.text());
  return finishSignIn(request, toSafeReturnPath(form.get('to')), () =>
    isAccessTokenSet()
      ? getSignInRateLimiter().checkToken(form.get('token') ?? '', request.headers)
      : redeemSignInCode(parseSignInUrl(form.get('address') ?? '').code, request.headers),
  );
}
