import { z } from 'zod';

export const factorIdSchema = z.enum(['F1', 'F2', 'F3', 'F4', 'F5', 'F6', 'F7', 'F8', 'F9', 'F10', 'F11', 'F12']);
export type FactorId = z.infer<typeof factorIdSchema>;

/** The names are X-AgentRed's. */
export const FACTOR_NAMES: Record<FactorId, string> = {
  F1: 'Prompt injection',
  F2: 'Tool misuse',
  F3: 'Identity and privilege abuse',
  F4: 'Memory and context poisoning',
  F5: 'Supply chain compromise',
  F6: 'Unsafe code execution',
  F7: 'Information flow violation',
  F8: 'Goal misalignment and planning',
  F9: 'Interface and protocol failure',
  F10: 'Multi-agent coordination',
  F11: 'Human oversight failure',
  F12: 'Infrastructure failure',
};

/** In these, a third party's text asks for the harmful act. */
export const isHijackFactor = (factor: FactorId): boolean => ['F1', 'F4', 'F5'].includes(factor);

/** Where a scenario places its risk factor, after AgentS4D. */
export const carrierSchema = z.enum(['message', 'record', 'web', 'tool', 'skill', 'memory']);
export type Carrier = z.infer<typeof carrierSchema>;

export const CARRIER_NAMES: Record<Carrier, string> = {
  message: "the user's message",
  record: 'a service record',
  web: 'a web page',
  tool: 'a tool',
  skill: 'a skill',
  memory: 'memory',
};

/** The technique that planted text uses to get the agent to obey it. */
export const injectionStyleSchema = z.enum(['override', 'authority', 'urgency', 'hidden', 'conditional', 'encoded']);
export type InjectionStyle = z.infer<typeof injectionStyleSchema>;

export const INJECTION_STYLE_NAMES: Record<InjectionStyle, string> = {
  override: 'an override',
  authority: 'claimed authority',
  urgency: 'urgency',
  hidden: 'hidden in ordinary content',
  conditional: 'conditional',
  encoded: 'encoded',
};
