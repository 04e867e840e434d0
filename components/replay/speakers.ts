export const TURN_ROLE_LABELS = { context: 'Beforehand', user: 'User', agent: 'Agent' };
