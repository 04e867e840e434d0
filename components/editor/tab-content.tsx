import { Activity, type ReactNode, useMemo, useState } from 'react';
import { appendAtPath, setAtPath } from '@/lib/scenario/edits/paths';
import type { Json } from '@/lib/support/json';
import type { CodeMark } from '../code/code-field-props';
import { ScenarioYamlField } from '../code/scenario-yaml-field';
import { PlayPanel } from '../play/play-panel';
import { Spinner } from '../ui/badge';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { useDraftForm } from './context';
import { ConversationForm } from './forms/conversation';
import { HazardForm } from './forms/hazard';
import { PlansForm } from './forms/plans';
import { RulesForm } from './forms/rules';
import { WorldForm } from './forms/world';
import { PathTab } from './path/path-tab';
import type { DraftSession, DraftSnapshot } from './session';
import type { EditorTab } from './tabs';

const FORMS = { user: ConversationForm, world: WorldForm, hazard: HazardForm, rules: RulesForm, plans: PlansForm };

export const EditorLoadingNote = (): ReactNode => (
  <p className="m-auto flex items-center gap-2 text-muted">
    <Spinner /> Loading the scenario…
  </p>
);

function UnreadableNote(): ReactNode {
  const { editing, openTab } = useDraftForm();
  const hasYaml = editing.yaml !== undefined;
  return (
    <EmptyState
      title={hasYaml ? 'The YAML cannot be read yet' : 'The path has a step that is gone'}
      text={
        hasYaml
          ? 'Your text is kept as you typed it. The forms come back once its mistake is corrected.'
          : 'Swap or remove that step, and the path gives a scenario again.'
      }
    >
      <Button onClick={() => openTab(hasYaml ? 'yaml' : 'path')}>
        {hasYaml ? 'Go to the YAML' : 'Go to the path'}
      </Button>
    </EmptyState>
  );
}

// Leaves out the keys that hold `undefined`.
const toJson = (value: object): Json => JSON.parse(JSON.stringify(value));

function PlayTab(): ReactNode {
  const { editing, change } = useDraftForm();
  return (
    editing.scenario && (
      <PlayPanel
        catalogue={editing.catalogue}
        scenario={editing.scenario}
        onKeep={(kind, plan) => change((root) => setAtPath(root, ['plans', kind], toJson(plan)))}
        onKeepResponse={(response) => change((root) => appendAtPath(root, ['world', 'responses'], toJson(response)))}
      />
    )
  );
}

interface Props {
  tab: EditorTab;
  session: DraftSession;
  snapshot: DraftSnapshot;
  line?: { line: number };
}

function YamlTab({ session, snapshot: { yaml, pending }, line }: Props): ReactNode {
  const { editing, issues } = useDraftForm();
  const marks = useMemo(
    () =>
      issues.flatMap(({ line, message, isMistake }): CodeMark[] =>
        line ? [{ line, message, severity: isMistake ? 'error' : 'warning' }] : [],
      ),
    [issues],
  );
  // The server writes a form's edits into the text.
  if (pending.some((kind) => kind !== 'yaml')) return <EditorLoadingNote />;
  if (yaml === undefined) return <UnreadableNote />;
  return (
    <div className="min-h-0 flex-1 p-3">
      <ScenarioYamlField
        catalogue={editing.catalogue}
        label="Scenario as YAML"
        value={yaml}
        onChange={session.typeYaml}
        marks={marks}
        reveal={line}
      />
    </div>
  );
}

function renderTab(props: Props): ReactNode {
  const { tab, session, snapshot } = props;
  if (tab === 'yaml') return <YamlTab {...props} />;
  if (snapshot.pending.includes('yaml')) return <EditorLoadingNote />;
  if (tab === 'path') return <PathTab locator={session.locator} />;
  if (!snapshot.value) return <UnreadableNote />;
  if (tab === 'play') return !snapshot.editing?.scenario && <UnreadableNote />;
  const Form = FORMS[tab];
  return (
    <div key={tab} className="@container relative flex-1 scroll-py-6 overflow-y-auto">
      <div className={`mx-auto flex flex-col gap-7 p-5 pb-40 ${tab === 'plans' ? 'max-w-6xl' : 'max-w-3xl'}`}>
        <Form />
      </div>
    </div>
  );
}

export function EditorTabContent(props: Props): ReactNode {
  const isPlaying = props.tab === 'play' && !props.snapshot.pending.includes('yaml');
  const [hasPlayed, setPlayed] = useState(false);
  if (isPlaying && !hasPlayed) setPlayed(true);
  return (
    <>
      {renderTab(props)}
      {/* The moves are kept while another tab shows. */}
      <Activity mode={isPlaying ? 'visible' : 'hidden'}>{hasPlayed && <PlayTab />}</Activity>
    </>
  );
}
