import type { NextRequest } from 'next/server';
import { redeemCode } from '@/lib/access/codes';
import { nameCookie } from '@/lib/access/sessions';
import { parseSignInAddress, returnPath } from '@/lib/access/sign-in';
import { finishSignIn } from '../../../api/sign-in/finish';

/** The address that a start prints. It only ever redirects, so the code stays in no address bar or `Referer`. */
export function GET(request: NextRequest): Promise<Response> {
  const { code, path } = parseSignInAddress(request.url);
  const to = returnPath(path || request.cookies.get(nameCookie('return'))?.value);
  return finishSignIn(request, to, () => redeemCode(code, request.headers));
}
