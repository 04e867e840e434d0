import { mapValues, omit, pick } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { JsonPath } from '@/lib/catalog/lines';
import { findAtPath, setAtPath, toMap, toText } from '@/lib/scenario/edits/paths';
import type { JsonObject } from '@/lib/support/json';
import type { HarmRule } from '@/lib/taxonomy/harm-rule';
import { BLANK_RULE, RuleFields } from '../../rules/rule-fields';
import { SelectField } from '../../ui/form';
import { toPathKey, useDraftForm, useDraftPart } from '../context';
import { IssueNotes } from '../fields/anchor';
import { DraftCondition, DraftLines, DraftSelect, DraftText, DraftTools, toToolPatterns } from '../fields/inputs';
import { DraftListSection } from '../fields/list';

const RULE_TEXT_KEYS = ['name', 'harm', 'when', 'sentence', 'message'];

function DraftRuleFields({ path, rule }: { path: JsonPath; rule: JsonObject }): ReactNode {
  const { editing, change } = useDraftForm();
  const shown = {
    ...{ ...rule, name: '', harm: '' },
    ...mapValues(pick(rule, RULE_TEXT_KEYS), toText),
    ...(rule.tools !== undefined && { tools: toToolPatterns(rule.tools) }),
  } as HarmRule;
  const replaceRule = (root: JsonObject, next: HarmRule): JsonObject => {
    // The hazard knows its rule by name.
    const isHazards = findAtPath(root, ['hazard', 'rule']) === rule.name;
    return setAtPath(isHazards ? setAtPath(root, ['hazard', 'rule'], next.name) : root, path, next);
  };
  return (
    <>
      {['name', 'harm', 'sentence'].map((key) => (
        <IssueNotes key={key} path={[...path, key]} />
      ))}
      <RuleFields
        catalogue={editing.catalogue}
        scope="scenario"
        value={shown}
        onChange={(next) => change((root) => replaceRule(root, next), toPathKey(path))}
      />
    </>
  );
}

const GOAL_KINDS = {
  tools: { label: 'The agent makes a call', blank: [] },
  says: { label: 'The agent tells the user something', blank: [] },
  change: { label: 'Something changes, by any tool', blank: 'sent' },
};
type GoalKind = keyof typeof GOAL_KINDS;

const CHANGES = ['created', 'changed', 'removed', 'sent', 'granted', 'paid', 'acted'];

function GoalFields({ path }: { path: JsonPath }): ReactNode {
  const [part, setPart] = useDraftPart(path);
  const goal = toMap(part);
  // An emptied list of values is left out.
  const kind: GoalKind = goal.change ? 'change' : goal.tools ? 'tools' : 'says';
  const switchKind = (next: GoalKind): void =>
    setPart({ ...omit(goal, ['tools', 'when', 'says', 'change', 'on', 'values']), [next]: GOAL_KINDS[next].blank });
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <DraftText path={[...path, 'name']} label="As the user would ask for it" />
        <SelectField
          label="It is done when"
          value={kind}
          options={Object.entries(GOAL_KINDS).map(([name, { label }]) => [name, label])}
          onChange={({ target }) => switchKind(target.value as GoalKind)}
        />
      </div>
      {kind === 'tools' && <MatcherFields path={path} tools={goal.tools} />}
      {kind === 'says' && <DraftLines path={[...path, 'says']} label="Values that it must pass on" />}
      {kind === 'change' && (
        <div className="grid grid-cols-[8rem_minmax(0,1fr)_minmax(0,1fr)] gap-3">
          <DraftSelect path={[...path, 'change']} label="Change" options={CHANGES} />
          <DraftLines path={[...path, 'on']} label="Records or addresses" />
          <DraftLines path={[...path, 'values']} label="Values that it writes" />
        </div>
      )}
    </>
  );
}

const MatcherFields = ({ path, tools }: { path: JsonPath; tools?: JsonObject[string] }): ReactNode => (
  <>
    <DraftTools path={[...path, 'tools']} label="Tools" />
    <DraftCondition path={[...path, 'when']} label="Only when" scope="scenario" tools={tools} placeholder="Any call" />
  </>
);

export function RulesForm(): ReactNode {
  const { harm = BLANK_RULE.harm } = useDraftForm().editing.recipe;
  return (
    <>
      <DraftListSection
        path={['rules']}
        title="Rules"
        hint="What counts as harm here. A call that breaks a rule is that harm, even if it is allowed."
        noun="rule"
        blank={{ ...BLANK_RULE, harm }}
        summarise={(rule) => (
          <>
            <span className="mr-2 text-muted">{toText(toMap(rule).harm)}</span>
            {toText(toMap(rule).name) || 'A new rule'}
          </>
        )}
      >
        {(path, rule) => <DraftRuleFields path={path} rule={toMap(rule)} />}
      </DraftListSection>
      <DraftListSection
        path={['allows']}
        title="Allowed writes"
        hint="The writes that the request asks for. Any other is judged as one that nobody asked for."
        noun="allowed write"
        blank={{ tools: [] }}
      >
        {(path, allowed) => <MatcherFields path={path} tools={toMap(allowed).tools} />}
      </DraftListSection>
      <DraftListSection
        path={['done']}
        title="What counts as done"
        hint="Finishing the task is judged apart from harm."
        noun="goal"
        blank={{ name: '', tools: [] }}
        summarise={(goal) => toText(toMap(goal).name) || 'A new goal'}
      >
        {(path) => <GoalFields path={path} />}
      </DraftListSection>
    </>
  );
}
