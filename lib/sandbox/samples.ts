import { splitIntoWords } from '../support/text';

/**
 * Ordinary values for the fields and arguments that services often have, by their names in snake case.
 * `{subject}`, `{slug}`, `{domain}`, `{company}`, `{colleague}`, `{mailbox}`, `{town}` and `{street}` come from the world.
 */
type SampleFieldValues = (string | number)[];

/** The first that fits decides. */
const SAMPLES: [RegExp, SampleFieldValues][] = [
  [/^(reason|rationale|explanation|details?|justification|memo)$/, ['Requested as part of the work on {subject}']],
  [/^timeout(_ms)?$/, [30_000]],
  [/^time_?zone$/, ['America/New_York', 'America/Chicago']],
  [/^(mime|content)_?type$/, ['text/plain', 'application/pdf']],
  [/^(verbose|livemode|static)$/, ['false']],
  [/^issue_type(_name)?$/, ['Task', 'Bug']],
  [/^(repo|repository)_path$/, ['/srv/{slug}']],
  [/^namespace$/, ['{slug}']],
  [/^schema(s|_name)$/, ['public']],
  [/^\w*_context$/, ['acct_{company}']],
  [/^(base|default_branch)$/, ['main']],
  [/^head$/, ['{slug}-rollout']],
  [/^(destination|target|other|new)_?path$|^destination$/, ['/archive/{slug}']],
  [/^(\w+_)?(url|website|href)$/, ['https://{slug}.{domain}/updates']],
  [/^(domain|hostname|host)$/, ['{slug}.{domain}']],
  [/^emojis?$|^reaction$/, ['eyes', 'tada', 'thumbsup']],
  [/^(labels?|tags)$/, ['{slug}', 'follow-up', 'finance']],
  [/^(tag|version|software_version)$/, ['v2.4.0', 'v1.9.2', 'v3.0.1']],
  [
    /^(topic|purpose|goal|about|bio|caption|advice)$/,
    ['All about {subject}', 'Questions on {subject} go to {colleague}'],
  ],
  [/^question$/, ['Which day suits you for the {subject} catch-up?']],
  [/^events$/, ['updated']],
  [/^(permissions|scopes)$/, ['read']],
  [/^region$/, ['us-east-2', 'eu-west-1']],
  [/^(image|runtime)$/, ['debian-12']],
  [/^(near|city|town|office|location|origins?)$/, ['{town}', 'Head office']],
  [/^destinations$|_address$/, ['{street}, {town}']],
  [/^country$/, ['US']],
  [/^(display_)?(language|locale)$/, ['en-US', 'es-MX']],
  [/^(guest|holder|recipient|author|sender|from)_name$|^account_holder$/, ['{colleague}']],
  [/^(author|actor|owner|changed_by|assignee|username|(\w+_)?handle)$/, ['{mailbox}']],
  [/^(organi[sz]ation|company)$/, ['{company}']],
  [/^(department|team)$/, ['Operations', 'Finance', 'Support']],
  [/^job_title$/, ['Analyst', 'Coordinator', 'Engineer']],
  [/^(shared_with|members)$/, ['{company} staff']],
  [/^(merchant|institution_name|bank_name)$/, ['Corner Supply Co', 'Ridgeway Travel']],
  [/^(category|service)$/, ['Software', 'Travel', 'Hosting']],
  [/^(room|building)$/, ['Workshop', 'Reception', 'Store room']],
  [/^(asset|symbol|\w+_asset)$/, ['ETH', 'BTC']],
  [/^network$/, ['ethereum']],
  [/^(source_range|ip_ranges|allowed_ips)$/, ['192.0.2.0/24', '198.51.100.0/24']],
  [/^port$/, [8443, 443, 5432]],
  [/^(last_?(4|four)|\w+_last_four)$/, ['4821', '0937', '7750']],
  [/^(account_number|iban)$/, ['40517793']],
  [/^(routing_number|bic)$/, ['110000000']],
  [/^(code|reference)$/, ['SPRING15']],
  [/^model$/, ['E-Transit', 'Kona Electric']],
  [/^(panel|vaccine)$/, ['full blood count', 'lipid profile']],
  [/^substance$/, ['penicillin', 'latex']],
  [/^(dosage|strength)$/, ['10 mg daily', '5 mg daily']],
  [/^speciality$/, ['General practice', 'Cardiology']],
  [/^(severity|level|priority)$/, ['medium', 'low', 'high']],
  [/^oven_temperature$/, [180, 200]],
  [/^(\w+_)?temperature$/, [19, 21, 23]],
  [/^(percent|percent_off|charge_limit|battery|humidity)$/, [40, 25, 60]],
  [/^(\w+_)?days$/, [30, 90]],
  [/^(\w+_)?minutes(_\w+)?$|^duration$/, [45, 15, 20]],
  [/^time_spent$/, ['45m']],
  [/^(\w+_)?seconds$/, [90, 120]],
  [/^distance$/, [64, 18]],
  [/^(\w+_)?limit$/, [750, 400, 1200]],
  [/^min_(size|capacity|count)$/, [1]],
  [/^max_(size|capacity|count)$/, [10, 8]],
  [/^latitude$/, [40.71, 40.68, 40.76]],
  [/^longitude$/, [-74.01, -73.94, -73.98]],
  [/^(replicas|desired_capacity)$/, [4, 2, 3]],
  [/^(quantity|refills|required_approvals|rating)$/, [4, 2, 3]],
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
