'use client';

import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { getButtonClasses } from './button';
import { Dialog } from './dialog';
import { downloadFromServer } from './fetch-from-server';
import { ErrorAlert } from './form';

interface Props {
  href: string;
  className?: string;
  children: ReactNode;
}

/** A link to a file of the server's. If the file cannot be had, the page stays and says why. */
export function DownloadLink({ href, className = getButtonClasses(), children }: Props): ReactNode {
  const work = useMutation({ mutationFn: () => downloadFromServer(href) });
  return (
    <>
      <a
        href={href}
        download
        aria-busy={work.isPending}
        className={clsx(className, 'aria-busy:cursor-progress aria-busy:opacity-60')}
        onClick={(event) => {
          event.preventDefault();
          if (!work.isPending) work.mutate();
        }}
      >
        {children}
      </a>
      {work.error && (
        <Dialog title="Nothing was downloaded" onClose={work.reset}>
          <ErrorAlert text={work.error.message} />
        </Dialog>
      )}
    </>
  );
}
