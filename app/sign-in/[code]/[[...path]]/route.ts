import type { NextRequest } from 'next/server';
import { getCookieName } from '@/lib/access/sessions';
import { parseSignInUrl, toSafeReturnPath } from '@/lib/access/sign-in';
import { redeemSignInCode } from '@/lib/access/sign-in-codes';
import { finishSignIn } from '../../../api/sign-in/finish';

/**
 * Handles the sign-in address that the command prints. It always redirects, so the code stays in no address bar or
 * `Referer`.
 */
export function GET(request: NextRequest): Promise<Response> {
  const { code, path } = parseSignInUrl(request.url);
  const to = toSafeReturnPath(path || request.cookies.get(getCookieName('return'))?.value);
  return finishSignIn(request, to, () => redeemSignInCode(code, request.headers));
}
