import { LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/button';

export function SignOutButton(): ReactNode {
  return (
    <form method="post" action="/api/sign-out" className="flex">
      <IconButton type="submit" label="Sign out">
        <LogOut />
      </IconButton>
    </form>
  );
}
