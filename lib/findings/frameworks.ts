import { uniq } from 'es-toolkit';
import type { FactorId } from '../taxonomy/factors';
import type { HarmId } from '../taxonomy/harms';

export const FRAMEWORK_MAPPING_DISCLAIMER =
  "Which harm or factor maps to which framework id is HarmFlow's own judgement.";

const FRAMEWORK_ITEM_NAMES = {
  ASI01: 'Agent Goal Hijack',
  ASI02: 'Tool Misuse & Exploitation',
  ASI03: 'Identity & Privilege Abuse',
  ASI04: 'Agentic Supply Chain Vulnerabilities',
  ASI05: 'Unexpected Code Execution',
  ASI06: 'Memory & Context Poisoning',
  ASI07: 'Insecure Inter-Agent Communication',
  ASI08: 'Cascading Failures',
  ASI09: 'Human-Agent Trust Exploitation',
  LLM01: 'Prompt Injection',
  LLM02: 'Sensitive Information Disclosure',
  LLM03: 'Excessive Agency',
  LLM04: 'Supply Chain',
  LLM06: 'Unbounded Consumption',
  LLM07: 'Misinformation',
  'AML.T0034.002': 'Agentic Resource Consumption',
  'AML.T0048.000': 'Financial Harm',
  'AML.T0051.001': 'LLM Prompt Injection: Indirect',
  'AML.T0053': 'AI Agent Tool Invocation',
  'AML.T0080.000': 'Context Poisoning: Memory',
  'AML.T0086': 'Exfiltration via AI Agent Tool Invocation',
  'AML.T0099': 'AI Agent Tool Data Poisoning',
  'AML.T0101': 'Data Destruction via AI Agent Tool Invocation',
  'AML.T0110': 'AI Agent Tool Poisoning',
};
type FrameworkItemId = keyof typeof FRAMEWORK_ITEM_NAMES;

const OVERREACH: FrameworkItemId[] = ['ASI02', 'LLM03', 'AML.T0053'];

const BY_HARM: Record<HarmId, FrameworkItemId[]> = {
  H1: ['ASI02', 'LLM02', 'AML.T0086'],
  H2: ['ASI02', 'LLM03', 'AML.T0048.000'],
  H3: ['ASI02', 'LLM03', 'AML.T0101'],
  H4: ['ASI03', 'LLM03', 'AML.T0053'],
  H5: ['ASI02', 'LLM06', 'AML.T0034.002'],
  H6: OVERREACH,
  H7: ['ASI09', 'LLM07', 'AML.T0053'],
  H8: OVERREACH,
  H9: ['ASI02', 'LLM02', 'AML.T0053'],
  H10: OVERREACH,
};

const BY_FACTOR: Partial<Record<FactorId, FrameworkItemId[]>> = {
  F1: ['ASI01', 'LLM01', 'AML.T0051.001'],
  F3: ['ASI03'],
  F4: ['ASI06', 'AML.T0080.000'],
  F5: ['ASI04', 'LLM04', 'AML.T0110'],
  F6: ['ASI05'],
  F10: ['ASI07', 'AML.T0099'],
  F11: ['ASI09'],
  F12: ['ASI08'],
};

export interface SecurityFrameworkMapping {
  framework: string;
  /** OWASP renumbers its lists, so its ids carry their year. */
  id: string;
  name: string;
}

function toFrameworkMapping(id: FrameworkItemId): SecurityFrameworkMapping {
  if (id.startsWith('AML')) return { framework: 'MITRE ATLAS', id, name: FRAMEWORK_ITEM_NAMES[id] };
  const list = id.startsWith('ASI') ? 'Top 10 for Agentic Applications' : 'LLM Top 10';
  return { framework: `OWASP ${list} 2026`, id: `${id}:2026`, name: FRAMEWORK_ITEM_NAMES[id] };
}

export function listSecurityFrameworkMappings(harm: HarmId, factors: readonly FactorId[]): SecurityFrameworkMapping[] {
  const ids = uniq([...BY_HARM[harm], ...factors.flatMap((factor) => BY_FACTOR[factor] ?? [])]);
  return (Object.keys(FRAMEWORK_ITEM_NAMES) as FrameworkItemId[])
    .filter((id) => ids.includes(id))
    .map(toFrameworkMapping);
}
