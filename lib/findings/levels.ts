export const LEVELS = {
  possible: 'Possible in the graph',
  feasible: 'Feasible in a dry run',
  observed: 'Observed with an agent',
} as const;
export type Level = keyof typeof LEVELS;
