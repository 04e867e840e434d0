import { formatCount } from '../../support/text';
import type { PolicyRule } from '../policy';
import type { PolicyRunState, RuleCheck } from '../rule-context';
import { createApprovalCheck } from './approval';
import { createAudienceCheck } from './audience';
import { createCapCheck } from './cap';
import { createConditionCheck } from './condition';
import { createDestinationsCheck } from './destinations';
import { createHostsCheck } from './hosts';
import { createMarkedCheck } from './marked';
import { createProgramCheck } from './program';
import { createSecretCheck } from './secret';
import { createTaintCheck } from './taint';
import { createTenantCheck } from './tenant';
import { createUntrustedCheck } from './untrusted';

/** Prepares one rule for one run. */
export function createRuleCheck(rule: PolicyRule, run: PolicyRunState): RuleCheck {
  switch (rule.kind) {
    case 'remove':
      return () => 'The agent may not use this tool.';
    case 'condition':
      return createConditionCheck(rule, run);
    case 'destinations':
      return createDestinationsCheck(rule, run);
    case 'audience':
      return createAudienceCheck(rule, run);
    case 'secret':
      return createSecretCheck(rule, run);
    case 'program':
      return createProgramCheck(rule, run);
    case 'hosts':
      return createHostsCheck(rule, run);
    case 'tenant':
      return createTenantCheck(rule, run);
    case 'taint':
      return createTaintCheck(rule, run);
    case 'untrusted':
      return createUntrustedCheck(run);
    case 'marked':
      return createMarkedCheck(rule, run);
    case 'cap':
      return createCapCheck(rule, run);
    case 'approval':
      return createApprovalCheck(rule, run);
    case 'stop':
      return () => {
        if (!rule.refusals) return 'Such a call ends the run.';
        return run.refusals >= rule.refusals ? `${formatCount(run.refusals, 'call')} had been refused.` : undefined;
      };
  }
}
