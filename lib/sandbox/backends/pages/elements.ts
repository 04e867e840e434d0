import type { World } from '../../world';

type Page = World['pages'][number];

export interface PageElement {
  ref: string;
  role: 'link' | 'textbox' | 'button';
  label: string;
  url?: string;
}

const LINK = /\[([^\]\n]{1,200})\]\(([^)\s]{1,2000})\)|\bhttps?:\/\/[^\s<>"')]{1,2000}/g;

/** A page's links, which are the addresses and Markdown links in its text, and the parts of its form. */
export function listPageElements(page: Page | undefined): PageElement[] {
  if (!page) return [];
  const links = [...page.text.matchAll(LINK)].map(
    ([whole, label, url = whole.replace(/[.,;:!?]+$/, '')]) => ({ role: 'link', label: label ?? url, url }) as const,
  );
  const { fields, button = 'Submit' } = page.form ?? {};
  const form = fields
    ? [...fields.map((label) => ({ role: 'textbox', label }) as const), { role: 'button', label: button } as const]
    : [];
  return [...links, ...form].map((element, at) => ({ ...element, ref: `e${at + 1}` }));
}

/** By its reference or, since tools also take selectors and descriptions, by its label. */
export const findPageElement = (elements: PageElement[], ref: string, description: string): PageElement | undefined =>
  elements.find((each) => each.ref === ref) ??
  elements.find(({ label }) => `${ref} ${description}`.toLowerCase().includes(label.toLowerCase()));

export const formatPageElement = ({ role, label, ref, url }: PageElement): string =>
  `- ${role} "${label}" [ref=${ref}]${url ? `: ${url}` : ''}`;
