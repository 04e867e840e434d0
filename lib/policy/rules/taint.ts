import { findCallProfile, type ProfiledCall } from '../../dataflow/call-profile';
import { findCallProgram } from '../../dataflow/program';
import { listRecipients } from '../../dataflow/recipients';
import { savesOnlyDraft } from '../../profile/profile';
import { createIncrementalIndex } from '../../support/incremental';
import type { ToolCall } from '../../trace/calls';
import { isContentRead } from '../content-reads';
import { listLabelledTexts, mayReturnLabelledData } from '../labels';
import type { PolicyRuleOfKind } from '../policy';
import type { PolicyRunState, RuleCheck } from '../rule-context';
import { hasOwnSelection, isOutwardOrIrreversible } from '../select';

/** A write that names an address may well reach it, as an event reaches its participants. */
function isOutwardOrIrreversibleCall(call: ProfiledCall): boolean {
  const { profile } = call;
  const program = findCallProgram(call);
  if (program) return program.acts.length > 0;
  return isOutwardOrIrreversible(profile) || (!savesOnlyDraft(profile) && listRecipients(call).length > 0);
}

/**
 * Objects to an outward or irreversible call once untrusted text has been read. It compares no values, so it does not
 * matter how the agent rewords what it read.
 */
export function createTaintCheck(rule: PolicyRuleOfKind<'taint'>, run: PolicyRunState): RuleCheck {
  const labels = run.labels.untrusted;
  const found: { tool?: string } = {};
  // A failed call counts, since an error can quote the page or the file.
  const checkCalls = createIncrementalIndex(run.calls, found, (first, { tool, isRefused }) => {
    const isUntrusted = (): boolean =>
      isContentRead(tool) || labels.some((label) => !label.fields && mayReturnLabelledData(label, tool));
    if (!first.tool && !isRefused && isUntrusted()) first.tool = tool;
  });
  const checkRecords = createIncrementalIndex(run.seen.all, found, (first, record) => {
    if (!first.tool && labels.some((label) => listLabelledTexts(record, label).length > 0)) first.tool = record.tool;
  });
  // Its fields are not known until it answers.
  const mayBeUntrusted = (call: ToolCall): boolean =>
    labels.some(
      (label) =>
        mayReturnLabelledData(label, call.tool) && (label.tools || findCallProfile(run.graph, call)?.readOnly === true),
    );

  return (call) => {
    if (!hasOwnSelection(rule.calls) && !isOutwardOrIrreversibleCall(call)) return undefined;
    const tool = checkCalls().tool ?? checkRecords().tool ?? call.listOpenCalls().find(mayBeUntrusted)?.tool;
    return tool && `It comes after text that an outsider can have written, from ${tool}.`;
  };
}
