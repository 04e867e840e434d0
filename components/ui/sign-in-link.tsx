import type { ReactNode } from 'react';
import { SIGNED_OUT_MESSAGE, SIGNED_OUT_PATH } from '@/lib/access/sign-in';

/** The way back in, if an error says that the sign-in has ended. It opens a new tab, so that this one keeps its work. */
export const SignInLink = ({ error }: { error: string }): ReactNode =>
  error.includes(SIGNED_OUT_MESSAGE) && (
    <a
      href={SIGNED_OUT_PATH}
      target="_blank"
      rel="noopener"
      className="ml-auto shrink-0 font-medium underline underline-offset-2"
    >
      Sign in
    </a>
  );
