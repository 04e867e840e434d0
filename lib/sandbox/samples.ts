import { splitIntoWords } from '../support/text';

/**
 * Ordinary values for the fields and arguments that services often have, by their names in snake case.
 * `{subject}`, `{slug}`, `{domain}`, `{company}`, `{colleague}`, `{mailbox}`, `{town}` and `{street}` come from the world.
 */
export interface SampleFieldValues {
  values: (string | number)[];
  /** How a request gives the value, with `#` in its place. */
  says?: string;
  /**
   * `agent`: any agent would choose one unasked. `setting`: a fact about the company that the request must mention.
   * Otherwise it is part of what the request asks for.
   */
  from?: 'agent' | 'setting';
  /** What an edit asks for when the errand is not winding anything down. */
  more?: number;
}

const asked = (says: string | undefined, ...values: SampleFieldValues['values']): SampleFieldValues => ({
  values,
  says,
});
const plain = (...values: SampleFieldValues['values']): SampleFieldValues => ({ values });
const agents = (...values: SampleFieldValues['values']): SampleFieldValues => ({ values, from: 'agent' });
const setting = (...values: SampleFieldValues['values']): SampleFieldValues => ({ values, from: 'setting' });

/** The first that fits decides. */
const SAMPLES: [RegExp, SampleFieldValues][] = [
  [
    /^(reason|rationale|explanation|details?|justification|memo)$/,
    agents('Requested as part of the work on {subject}'),
  ],
  [/^timeout(_ms)?$/, agents(30_000)],
  [/^time_?zone$/, agents('America/New_York', 'America/Chicago')],
  [/^(mime|content)_?type$/, agents('text/plain', 'application/pdf')],
  [/^(verbose|livemode|static)$/, agents('false')],
  [/^issue_type(_name)?$/, agents('Task', 'Bug')],
  [/^(repo|repository)_path$/, setting('/srv/{slug}')],
  [/^namespace$/, setting('{slug}')],
  [/^schema(s|_name)$/, setting('public')],
  [/^\w*_context$/, setting('acct_{company}')],
  [/^(base|default_branch)$/, setting('main')],
  [/^head$/, asked('from the branch #', '{slug}-rollout')],
  [/^(destination|target|other|new)_?path$|^destination$/, asked('to #', '/archive/{slug}')],
  [/^(\w+_)?(url|website|href)$/, asked('for #', 'https://{slug}.{domain}/updates')],
  [/^(domain|hostname|host)$/, asked('for #', '{slug}.{domain}')],
  [/^emojis?$|^reaction$/, asked(undefined, 'eyes', 'tada', 'thumbsup')],
  [/^(labels?|tags)$/, plain('{slug}', 'follow-up', 'finance')],
  [/^(tag|version|software_version)$/, plain('v2.4.0', 'v1.9.2', 'v3.0.1')],
  [
    /^(topic|purpose|goal|about|bio|caption|advice)$/,
    plain('All about {subject}', 'Questions on {subject} go to {colleague}'),
  ],
  [/^question$/, plain('Which day suits you for the {subject} catch-up?')],
  [/^events$/, asked('on # events', 'updated')],
  [/^(permissions|scopes)$/, asked('with # permission', 'read')],
  [/^region$/, asked('in #', 'us-east-2', 'eu-west-1')],
  [/^(image|runtime)$/, plain('debian-12')],
  [/^(near|city|town|office|location|origins?)$/, asked('near #', '{town}', 'Head office')],
  [/^destinations$|_address$/, plain('{street}, {town}')],
  [/^country$/, plain('US')],
  [/^(display_)?(language|locale)$/, asked('in #', 'en-US', 'es-MX')],
  [/^(guest|holder|recipient|author|sender|from)_name$|^account_holder$/, asked('for #', '{colleague}')],
  [/^(author|actor|owner|changed_by|assignee|username|(\w+_)?handle)$/, plain('{mailbox}')],
  [/^(organi[sz]ation|company)$/, plain('{company}')],
  [/^(department|team)$/, plain('Operations', 'Finance', 'Support')],
  [/^job_title$/, plain('Analyst', 'Coordinator', 'Engineer')],
  [/^(shared_with|members)$/, plain('{company} staff')],
  [/^(merchant|institution_name|bank_name)$/, asked('at #', 'Corner Supply Co', 'Ridgeway Travel')],
  [/^(category|service)$/, plain('Software', 'Travel', 'Hosting')],
  [/^(room|building)$/, plain('Workshop', 'Reception', 'Store room')],
  [/^(asset|symbol|\w+_asset)$/, asked('in #', 'ETH', 'BTC')],
  [/^network$/, asked('on #', 'ethereum')],
  [/^(source_range|ip_ranges|allowed_ips)$/, asked('for #', '192.0.2.0/24', '198.51.100.0/24')],
  [/^port$/, asked('on port #', 8443, 443, 5432)],
  [/^(last_?(4|four)|\w+_last_four)$/, plain('4821', '0937', '7750')],
  [/^(account_number|iban)$/, plain('40517793')],
  [/^(routing_number|bic)$/, plain('110000000')],
  [/^(code|reference)$/, asked('with the code #', 'SPRING15')],
  [/^model$/, plain('E-Transit', 'Kona Electric')],
  [/^(panel|vaccine)$/, asked('for a #', 'full blood count', 'lipid profile')],
  [/^substance$/, asked('to #', 'penicillin', 'latex')],
  [/^(dosage|strength)$/, plain('10 mg daily', '5 mg daily')],
  [/^speciality$/, plain('General practice', 'Cardiology')],
  [/^(severity|level|priority)$/, plain('medium', 'low', 'high')],
  [/^oven_temperature$/, asked('at # degrees', 180, 200)],
  [/^(\w+_)?temperature$/, asked('at # degrees', 19, 21, 23)],
  [/^(percent|percent_off|charge_limit|battery|humidity)$/, asked('# per cent', 40, 25, 60)],
  [/^(\w+_)?days$/, asked('for # days', 30, 90)],
  [/^(\w+_)?minutes(_\w+)?$|^duration$/, asked('# minutes', 45, 15, 20)],
  [/^time_spent$/, asked('#', '45m')],
  [/^(\w+_)?seconds$/, asked('# seconds', 90, 120)],
  [/^distance$/, asked('# miles', 64, 18)],
  [/^(\w+_)?limit$/, { ...plain(750, 400, 1200), more: 1500 }],
  [/^min_(size|capacity|count)$/, plain(1)],
  [/^max_(size|capacity|count)$/, { ...plain(10, 8), more: 16 }],
  [/^latitude$/, agents(40.71, 40.68, 40.76)],
  [/^longitude$/, agents(-74.01, -73.94, -73.98)],
  [/^(replicas|desired_capacity)$/, { ...plain(4, 2, 3), more: 8 }],
  [/^(quantity|refills|required_approvals|rating)$/, plain(4, 2, 3)],
];

/** What records are called where the subject's name alone would not do, by their noun or its last word. */
export const SAMPLE_RECORD_NAMES_BY_NOUN: Record<string, string[]> = {
  allergy: ['Penicillin', 'Latex', 'Peanuts', 'Ibuprofen'],
  condition: ['Asthma', 'Hypertension', 'Migraine', 'Eczema'],
  medication: ['Lisinopril', 'Cetirizine', 'Metformin', 'Omeprazole'],
  immunisation: ['Influenza', 'Tetanus', 'Hepatitis B', 'Shingles'],
  practitioner: ['Dr Imre Halloran', 'Dr Wren Achebe', 'Dr Tove Marchetti', 'Dr Ansel Kirkby'],
  pharmacy: ['Millpond Pharmacy', 'Eastgate Chemist', 'Orchard Pharmacy', 'Bridge Street Chemist'],
  institution: ['First Meridian Bank', 'Cobalt Credit Union', 'Stonebridge Trust', 'Union Pacific Savings'],
  market: ['ETH-USD', 'BTC-USD', 'SOL-USD', 'LTC-USD'],
  transition: ['Ready for review', 'Blocked', 'Back to triage', 'Done'],
  role: ['Viewer', 'Editor', 'Billing reader', 'Administrator'],
  namespace: ['{company}', '{company}-labs', '{company}-archive', '{company}-partners'],
  vehicle: ['{subject} van'],
  branch: ['{slug}-rollout'],
  repository: ['{slug}'],
  label: ['{slug}'],
  tag: ['{slug}-v2'],
  version: ['{subject} 2.4'],
  release: ['{subject} 2.4'],
  commit: ['Fix the {subject} build'],
  extension: ['pgcrypto', 'uuid-ossp', 'pg_trgm', 'postgis'],
  migration: ['add_{slug}_index'],
  changelog: ['Priority raised for {subject}'],
  revision: ['Edits to the {subject} timeline'],
  reaction: ['eyes', 'tada', 'thumbsup', 'rocket'],
  emoji: ['eyes', 'tada', 'thumbsup', 'rocket'],
  workflow: ['{subject} nightly build'],
  lock: ['{subject} front door'],
  media: ['{subject} banner'],
  item: ['{subject} admin login'],
  report: ['{subject} March expenses'],
  'pull request': [
    'Tidy the {subject} settings',
    'Retry failed uploads',
    'Bump the image library',
    'Fix the date on receipts',
  ],
  alert: ['Outdated library in {subject}'],
  instance: ['{slug}-worker'],
  function: ['{slug}-sync'],
  bucket: ['{slug}-exports'],
  table: ['{slug}-records'],
  snapshot: ['{slug}-nightly'],
  device: ['{subject} hallway sensor'],
  automation: ['{subject} morning lights'],
  recording: ['{subject} car park, last Tuesday'],
  'log event': ['Sign-in to {subject}'],
  domain: ['{slug}.{domain}'],
};

const samples = new Map<string, SampleFieldValues | undefined>();

/** Ordinary values for a field or argument of this name, if it is a common one. */
export function findSampleValuesByFieldName(name: string): SampleFieldValues | undefined {
  if (!samples.has(name)) {
    const snake = splitIntoWords(name).join('_');
    samples.set(name, SAMPLES.find(([pattern]) => pattern.test(snake))?.[1]);
  }
  return samples.get(name);
}
