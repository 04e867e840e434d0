export const SPEAKERS = { context: 'Beforehand', user: 'User', agent: 'Agent' };
