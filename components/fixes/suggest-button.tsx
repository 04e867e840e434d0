'use client';

import { WandSparkles } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { suggestPolicyAction } from '@/app/fixes/actions';
import { Button, type ButtonTone } from '../ui/button';
import { Checkbox, TextField } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';

export function SuggestPolicyButton({
  catalogue,
  campaign,
  tone,
}: {
  catalogue: string;
  campaign?: string;
  tone?: ButtonTone;
}): ReactNode {
  const router = useRouter();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button tone={tone} onClick={() => setOpen(true)}>
        <WandSparkles /> Suggest a policy
      </Button>
      {isOpen && (
        <FormDialog
          title="Suggest a policy"
          submit="Suggest"
          action={suggestPolicyAction}
          onDone={(href) => router.push(href)}
          onClose={() => setOpen(false)}
        >
          <input type="hidden" name="catalogue" value={catalogue} />
          <input type="hidden" name="campaign" value={campaign ?? ''} />
          <p className="text-muted">
            It starts from your deployment's rules, and from those on deletion, SQL, secrets, tenants, hosts and
            untrusted text that fit these tools. Further rules are tried on {campaign ? "this campaign's" : 'the'} open
            findings and on harmless work. No model is called.
          </p>
          <TextField
            name="name"
            label="Name"
            defaultValue="Suggested policy"
            hint="A policy of this name gets a new revision, and keeps its earlier ones."
          />
          <Checkbox
            name="marks"
            label="Respect the marks that your deployment declares"
            hint="Such as “legal hold” in a record's tags. With none declared, no rule goes by a record's wording."
            defaultChecked
          />
          <Checkbox
            name="removes"
            label="Take away the tools whose harm is critical"
            hint="No careless approval can let it through, and no ordinary work can use them."
          />
        </FormDialog>
      )}
    </>
  );
}
