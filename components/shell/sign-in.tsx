import { LogOut } from 'lucide-react';
import Image from 'next/image';
import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { ErrorAlert, TextField } from '../ui/form';
import { ThemeToggle } from './theme-toggle';

interface Props {
  to: string;
  /** The shell command that prints a sign-in address. Absent on a server that uses a token. */
  command?: string;
  /** This browser was signed in before. */
  hasEnded: boolean;
  fault?: string;
}

function TokenFields(): ReactNode {
  return (
    <>
      <p className="-mt-3 text-muted">Ask whoever runs this server for its token.</p>
      <TextField label="Token" name="token" type="password" autoComplete="current-password" required autoFocus />
    </>
  );
}

function AddressFields({ command }: { command: string }): ReactNode {
  return (
    <>
      <p className="-mt-3 text-muted">
        Open the address that HarmFlow printed in the terminal when it started. It signs this browser in.
      </p>
      <div className="flex flex-col gap-1.5">
        <p className="text-muted">To get a new address, run:</p>
        <code className="select-all rounded-md border px-2.5 py-1.5 font-mono">{command}</code>
        <p className="text-muted text-xs">
          In a checkout, write <code className="font-mono">npm start --</code> for{' '}
          <code className="font-mono">harmflow</code>.
        </p>
      </div>
      <TextField label="Or paste the address here" name="address" autoComplete="off" spellCheck={false} required />
    </>
  );
}

export function SignInScreen({ to, command, hasEnded, fault }: Props): ReactNode {
  return (
    <main className="fixed inset-0 flex justify-center overflow-y-auto p-4 pt-[18dvh]">
      <div className="flex w-full max-w-sm flex-col gap-5">
        <p className="flex items-center justify-center gap-2.5 font-semibold text-xl tracking-tight">
          <Image src="/icon.svg" alt="" width={32} height={32} />
          HarmFlow
        </p>
        {hasEnded && (
          <p role="status" className="flex items-center gap-2.5 rounded-xl border bg-panel px-6 py-3">
            <LogOut className="size-4 shrink-0 text-muted" />
            <span>
              <b className="font-medium">Your sign-in has ended.</b>{' '}
              <span className="text-muted">Saved work is kept.</span>
            </span>
          </p>
        )}
        <form method="post" action="/api/sign-in" className="flex flex-col gap-4 rounded-xl border bg-panel p-6">
          <h1 className="font-semibold text-base">Sign in</h1>
          <input type="hidden" name="to" value={to} />
          {command ? <AddressFields command={command} /> : <TokenFields />}
          <ErrorAlert text={fault} />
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
