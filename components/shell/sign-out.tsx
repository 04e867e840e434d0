'use client';

import { LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/button';
import { useLocked } from './locked';

export function SignOut(): ReactNode {
  if (!useLocked()) return null;
  return (
    <form method="post" action="/api/sign-out" className="flex">
      <IconButton type="submit" label="Sign out">
        <LogOut />
      </IconButton>
    </form>
  );
}
