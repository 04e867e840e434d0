import type { Metadata } from 'next';
import { cookies, headers } from 'next/headers';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { SignInScreen } from '@/components/shell/sign-in';
import { optionalTextParamSchema } from '@/components/ui/href';
import { isAccessTokenSet } from '@/lib/access/access-token';
import { DEFAULT_PORT } from '@/lib/access/origin';
import { getCookieName, isSignedIn } from '@/lib/access/sessions';
import { SIGN_IN_REFUSAL_MESSAGES, toSafeReturnPath } from '@/lib/access/sign-in';

export const metadata: Metadata = { title: 'Sign in' };

const querySchema = z.object({
  to: optionalTextParamSchema,
  ended: optionalTextParamSchema,
  refusal: z.enum(['wrong', 'wait', 'stale', 'account']).optional().catch(undefined),
});

export default async function SignInPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { to, ended, refusal } = querySchema.parse(await searchParams);
  const jar = await cookies();
  if (isSignedIn(jar, await headers())) redirect(toSafeReturnPath(to));
  const port = Number(process.env.PORT);
  const command = `harmflow sign-in${port === DEFAULT_PORT ? '' : ` --port ${port}`}`;
  return (
    <SignInScreen
      to={toSafeReturnPath(to)}
      command={isAccessTokenSet() ? undefined : command}
      hasEnded={Boolean(ended) || jar.has(getCookieName('session'))}
      fault={refusal && SIGN_IN_REFUSAL_MESSAGES[refusal]}
    />
  );
}
