'use client';

import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from './button';

export function CopyableText({ title, text, rows = 4 }: { title: string; text: string; rows?: number }): ReactNode {
  const [copied, setCopied] = useState<string>();
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex items-center justify-between gap-2">
        <h3 className="font-medium">{title}</h3>
        <Button
          aria-label={`Copy: ${title}`}
          onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}
        >
          {copied === text ? <Check /> : <Copy />} Copy
        </Button>
      </div>
      <textarea
        readOnly
        aria-label={title}
        value={text}
        rows={rows}
        className="rounded-md border bg-page px-2 py-1.5 font-mono text-[11px] leading-4 [font-variant-ligatures:none]"
      />
    </div>
  );
}
