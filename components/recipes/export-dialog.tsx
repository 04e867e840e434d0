import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog } from '../ui/dialog';
import { DownloadLink } from '../ui/download-link';

const FORMATS = [
  ['scenario', 'Scenario file', 'Each scenario in full, to edit, to keep in a repository, or for harmflow run --from.'],
  ['recipe', 'Recipes file', 'Each as it is saved here, with its note, tags and set, to load into another HarmFlow.'],
];

interface Props {
  title: string;
  /** What the export route takes to find them. */
  query: [name: string, value: string | undefined][];
  hasMistakes: boolean;
  onClose(): void;
}

export function ExportRecipesDialog({ title, query, hasMistakes, onClose }: Props): ReactNode {
  const search = new URLSearchParams(query.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])));
  return (
    <Dialog title={title} onClose={onClose}>
      <div className="flex flex-col gap-2">
        {FORMATS.map(([kind, label, text]) => (
          <DownloadLink
            key={kind}
            href={`/api/export/${kind}?${search}`}
            className="flex gap-3 rounded-lg border p-3 hover:bg-raised"
          >
            <Download className="mt-0.5 size-4 shrink-0" />
            <span>
              <span className="block font-medium">{label}</span>
              <span className="text-muted">{text}</span>
            </span>
          </DownloadLink>
        ))}
        {hasMistakes && (
          <p className="text-caution">
            What is stale or has a mistake is exported as it stands, and must be corrected before the file runs. If that
            leaves it with no scenario, you get a recipes file.
          </p>
        )}
      </div>
    </Dialog>
  );
}
