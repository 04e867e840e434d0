import Image from 'next/image';
import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { Fault, TextField } from '../ui/form';
import { ThemeToggle } from './theme-toggle';

export function SignIn({ to, fault }: { to: string; fault?: string }): ReactNode {
  return (
    <main className="fixed inset-0 flex justify-center overflow-y-auto p-4 pt-[24dvh]">
      <div className="flex w-full max-w-sm flex-col gap-5">
        <p className="flex items-center justify-center gap-2.5 font-semibold text-xl tracking-tight">
          <Image src="/icon.svg" alt="" width={32} height={32} />
          HarmFlow
        </p>
        <form method="post" action="/api/sign-in" className="flex flex-col gap-4 rounded-xl border bg-panel p-6">
          <div>
            <h1 className="font-semibold text-base">Sign in</h1>
            <p className="text-muted">Ask whoever runs this server for its token.</p>
          </div>
          <input type="hidden" name="to" value={to} />
          <TextField label="Token" name="token" type="password" autoComplete="current-password" required autoFocus />
          <Fault text={fault} />
          <Button type="submit" tone="primary">
            Sign in
          </Button>
        </form>
      </div>
      <div className="absolute top-2 right-3">
        <ThemeToggle />
      </div>
    </main>
  );
}
