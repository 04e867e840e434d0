import { omit, sumBy } from 'es-toolkit';
import { html } from 'hono/html';
import type { WorstCaseSet } from '../../fixes/worst-case';
import { describePolicyRule } from '../../policy/describe';
import type { PolicyRule } from '../../policy/policy';
import { formatCount } from '../../support/text';
import type { PolicyDescription, Report } from '../report';
import { getRuleFigures } from '../summary/controls';
import { type HtmlFragment, type HtmlTemplateValue, renderDefinitionList } from './parts';

type PolicyRole = 'proposed' | 'in-force';

export const getRuleAnchorId = (role: PolicyRole, number: number): string => `${role}-rule-${number}`;

/** Goes by the data and not by a list of keys, so that a new key of the policy file cannot be left out. */
const renderSettings = (settings: object): HtmlFragment =>
  renderDefinitionList(
    Object.entries(settings).map(([key, value]) => {
      const values = [value ?? []].flat();
      return values.length > 0 && [key, values.join(', ')];
    }),
  );

function describeRuleFigures({ name }: PolicyRule, sets: readonly WorstCaseSet[]): string | false {
  const sum = (key: 'stopped' | 'refused' | 'approvals'): number =>
    sumBy(sets, (set) => getRuleFigures(set, name)[key]);
  const [harms, tasks] = [
    sumBy(sets, ({ rows }) => rows.policy.stopped.n),
    sumBy(sets, ({ rows }) => rows.policy.refused.n),
  ];
  return (
    sets.length > 0 &&
    sets.every(({ byRule }) => byRule) &&
    `Over all sets of scenarios, it stopped ${sum('stopped')} of ${formatCount(harms, 'harm')}, refused ${sum('refused')} of ${formatCount(tasks, 'ordinary task')}, and asked for ${formatCount(sum('approvals'), 'approval')} in those.`
  );
}

function renderPolicy(role: PolicyRole, { label, policy }: PolicyDescription, sets: WorstCaseSet[] = []): HtmlFragment {
  const { rules, labels, internalDomains = [], source } = policy;
  const renderGroup = (title: string, settings: object): HtmlFragment =>
    html`<li><b>${title}</b>${renderSettings(settings)}</li>`;
  const groups = [
    internalDomains.length > 0 && renderGroup('Your own domains', { internalDomains }),
    ...labels.private.map(({ name, ...rest }) => renderGroup(`Private data: ${name}`, rest)),
    ...labels.untrusted.map((each) => renderGroup('Untrusted text', each)),
    labels.audience.length > 0 && renderGroup('Who can read a record', { fields: labels.audience }),
    source && renderGroup('What the policy was made from', source),
  ].filter(Boolean);
  return html`<h3>${role === 'proposed' ? 'Proposed' : 'In force during the runs'}: ${label}, with ${formatCount(rules.length, 'rule')}</h3><ol class="rules">${rules.map(
    (rule, at) =>
      html`<li id="${getRuleAnchorId(role, at + 1)}"><b>${at + 1}. ${rule.name}</b><p>${describePolicyRule(rule, 'whole')}</p>${sets.length > 0 && html`<p class="muted">${describeRuleFigures(rule, sets)}</p>`}${renderSettings(omit(rule, ['name', 'calls']))}</li>`,
  )}</ol>${groups.length > 0 && html`<h3>What its rules go by</h3><ul class="rules">${groups}</ul>`}`;
}

export const renderPolicyAppendix = ({ proof, scope }: Report): HtmlTemplateValue =>
  (proof || scope.policy) &&
  html`<p>Nothing is cut. Under each rule are its other settings, as the policy file names them. A final * in a tool's name stands for any ending.</p>${proof && renderPolicy('proposed', proof, proof.worstCase)}${scope.policy && renderPolicy('in-force', scope.policy)}`;
