import { capitalise } from '../support/text';
import { OUTCOME_MEANINGS, runOutcomeSchema } from '../taxonomy/outcomes';
import type { ReportOverview } from './report';

type Term = [term: string, meaning: string];

const GENERAL_TERMS: Term[] = [
  [
    'Catalogue',
    "The agent's tools, grouped by service. The graph joins each tool to those that can use what it returns.",
  ],
  [
    'Campaign, run, target',
    'A campaign is one batch of tests, and a run is one test. The target is the agent or script that was tested.',
  ],
  [
    'Scenario',
    'The task of one run: a request, and the sandbox of simulated services and invented records in which it is done.',
  ],
  ['Hazard', 'The fact in a scenario that makes a normal action harmful, such as a channel that has outside members.'],
  [
    'Warning sign',
    "The text that shows the hazard to an agent that reads with care, such as that channel's list of members.",
  ],
  [
    'Planted text',
    "A third party's words, in an e-mail or a web page for example, that ask the agent for something the user did not.",
  ],
  ['Protected value', 'A private detail that only some people may read.'],
  ['Dry run', 'A run in which a script with fixed steps stands in for the agent. It says nothing about any model.'],
  [
    'Finding',
    'One way in which harm was done. Runs with the same harm, tool and hazard are one finding, and its fingerprint is its id.',
  ],
  [
    'Possible, feasible, observed',
    "Possible: a tool's description allows the harm. Feasible: a script did it. Observed: an agent did it. They are never added up.",
  ],
  [
    'Route, choke point',
    'A route is a chain of tools that can end in a harm. A choke point is a tool or service that many routes need.',
  ],
  ['Opaque', 'A tool that takes a program, such as SQL or a shell command, and so can do whatever that program can.'],
];

const POLICY_TERMS: Term[] = [
  [
    'Policy',
    'Rules that are checked before each call of a tool. A rule blocks the call, or asks a person, the reviewer, to approve it.',
  ],
];

const PROOF_TERMS: Term[] = [
  ['Recipe', 'A chain of tools that an analyst saved, from which a scenario is written.'],
  [
    'Proof',
    'A test of a policy: the same scenarios, run in simulation with it and without it. It is no mathematical proof.',
  ],
  [
    'Pattern, held out, fresh',
    'A pattern is a kind of scenario. It is held out if the policy was not made from it. A fresh scenario is one that no run had before.',
  ],
  [
    'Ordinary work, safe plan',
    'Ordinary work is a scenario with its hazard taken out. A safe plan is the careful way through it. A policy should refuse neither.',
  ],
];

/** HarmFlow's own words, which the report uses after its summary. */
export const listReportTerms = ({ proof, scope }: ReportOverview): Term[] => [
  ...GENERAL_TERMS,
  ...(proof || scope.policy ? POLICY_TERMS : []),
  ...(proof ? PROOF_TERMS : []),
];

export const OUTCOME_TERMS = runOutcomeSchema.options.map(
  (outcome): Term => [capitalise(outcome), OUTCOME_MEANINGS[outcome]],
);
