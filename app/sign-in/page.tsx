import type { Metadata } from 'next';
import { cookies, headers } from 'next/headers';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { SignIn } from '@/components/shell/sign-in';
import { optionalText } from '@/components/ui/href';
import { isLocked } from '@/lib/access/lock';
import { DEFAULT_PORT } from '@/lib/access/origin';
import { isAdmitted } from '@/lib/access/sessions';
import { REFUSALS, returnPath } from '@/lib/access/sign-in';

export const metadata: Metadata = { title: 'Sign in' };

const querySchema = z.object({
  to: optionalText,
  refusal: z.enum(['wrong', 'wait', 'stale', 'account']).optional().catch(undefined),
});

export default async function SignInPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { to, refusal } = querySchema.parse(await searchParams);
  if (isAdmitted(await cookies(), await headers())) redirect(returnPath(to));
  const port = Number(process.env.PORT);
  const command = `harmflow sign-in${port === DEFAULT_PORT ? '' : ` --port ${port}`}`;
  return <SignIn to={returnPath(to)} command={isLocked() ? undefined : command} fault={refusal && REFUSALS[refusal]} />;
}
