import type { Metadata } from 'next';
import { cookies } from 'next/headers';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { SignIn } from '@/components/shell/sign-in';
import { optionalText } from '@/components/ui/href';
import { isAdmitted, SESSION_COOKIE } from '@/lib/access/sessions';
import { REFUSALS, returnPath } from '@/lib/access/sign-in';

export const metadata: Metadata = { title: 'Sign in' };

const querySchema = z.object({ to: optionalText, refusal: z.enum(['wrong', 'wait']).optional().catch(undefined) });

export default async function SignInPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { to, refusal } = querySchema.parse(await searchParams);
  if (await isAdmitted((await cookies()).get(SESSION_COOKIE)?.value)) redirect(returnPath(to));
  return <SignIn to={returnPath(to)} fault={refusal && REFUSALS[refusal]} />;
}
