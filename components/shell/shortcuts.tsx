import type { ReactNode } from 'react';
import { Dialog } from '../ui/dialog';
import { KeyboardKey } from '../ui/kbd';
import { TitledSection } from '../ui/section';

const SHORTCUTS: Record<string, [keys: string[], what: string][]> = {
  Anywhere: [
    [['Ctrl', 'K'], 'Search and commands'],
    [['?'], 'This sheet'],
  ],
  Explore: [
    [['t'], 'Graph or table'],
    [['f'], 'Fit the graph'],
  ],
  'Editing a recipe': [
    [['Ctrl', 'Z'], 'Undo; with Shift, redo'],
    [['Ctrl', 'S'], 'Save'],
  ],
  Replay: [
    [['j', 'k'], 'Next, previous step'],
    [['h'], 'Jump to the harm'],
    [['/'], 'Find in the trace'],
    [[';'], 'Comment on the step'],
  ],
  Findings: [[['j', 'k'], 'Next, previous finding']],
  Review: [
    [['n', 'p'], 'Next, previous run'],
    [['c', 'd', 'u'], 'Confirm, dismiss, unsure'],
    [['t'], 'Take back the decision'],
    [['1', '4'], 'Severity, low to critical'],
    [['m'], 'Write a note'],
    [['x'], 'Select the run'],
    [['z'], 'Back to the last decided'],
  ],
};

export const KeyboardShortcutsDialog = ({ onClose }: { onClose(): void }): ReactNode => (
  <Dialog title="Keyboard shortcuts" onClose={onClose}>
    <div className="columns-2 gap-6 *:mb-4 *:break-inside-avoid">
      {Object.entries(SHORTCUTS).map(([title, rows]) => (
        <TitledSection key={title} title={title}>
          {rows.map(([keys, what]) => (
            <p key={what} className="flex items-center gap-1">
              <span className="flex-1">{what}</span>
              {keys.map((key) => (
                <KeyboardKey key={key}>{key}</KeyboardKey>
              ))}
            </p>
          ))}
        </TitledSection>
      ))}
    </div>
  </Dialog>
);
