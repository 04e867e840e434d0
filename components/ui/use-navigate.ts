import { useRouter } from 'next/navigation';
import { useQueryStates } from 'nuqs';
import { useTransition } from 'react';

/** `router.push` for a screen that keys move through. nuqs holds back a quick key's write, which would cancel it. */
export function useNavigate(): [navigate: (href: string) => void, isPending: boolean] {
  const router = useRouter();
  const [, writeQuery] = useQueryStates({});
  const [isPending, startTransition] = useTransition();
  const navigate = (href: string): void =>
    startTransition(async () => {
      await writeQuery({});
      startTransition(() => router.push(href));
    });
  return [navigate, isPending];
}
