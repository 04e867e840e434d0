import { sharedAttempts } from '@/lib/access/attempts';
import { redeemCode } from '@/lib/access/codes';
import { isLocked } from '@/lib/access/lock';
import { parseSignInAddress, returnPath } from '@/lib/access/sign-in';
import { finishSignIn } from './finish';

const LONGEST_FORM = 16 * 1024;

export async function POST(request: Request): Promise<Response> {
  // A form always states its length, and anyone may post here.
  if (Number(request.headers.get('content-length') ?? Number.POSITIVE_INFINITY) > LONGEST_FORM)
    return new Response('Expected a form of at most 16 KB.', { status: 413 });
  const form = new URLSearchParams(await request.text());
  return finishSignIn(request, returnPath(form.get('to')), () =>
    isLocked()
      ? sharedAttempts().refusalOf(form.get('token') ?? '', request.headers)
      : redeemCode(parseSignInAddress(form.get('address') ?? '').code, request.headers),
  );
}
