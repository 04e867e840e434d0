import { PUBLIC_MAIL_HOSTS } from '../../lexicon/personal-details';
import { SAMPLE_COMPANY_NAMES, SAMPLE_MAIL_HOSTS } from '../../lexicon/sample-names';
import type { NameStandIns } from './names';

const RESERVED_HOST_PATTERN = /(^|\.)(example|test|invalid|localhost|example\.(com|org|net))$/;
const MASKED_DOMAIN = 'masked.example';
const HOST_PATTERN =
  /(?:(?<=:\/\/(?:[^\s/@]{1,200}@)?|@)|(?<![\w.-])(?=www\.))(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}|(?<![\w.-])(?:[a-z\d-]{1,63}\.){1,8}(?:com|org|net|io|gov|edu|co\.[a-z]{2})(?![\w-]|\.\w)/giu;

export const isReservedHost = (host: string): boolean => RESERVED_HOST_PATTERN.test(host);

export const listHosts = (text: string): string[] => (text.match(HOST_PATTERN) ?? []).map((host) => host.toLowerCase());

/** Whether a domain says nothing of whom its addresses work for. */
export const isPublicMailDomain = (domain: string): boolean =>
  domain === MASKED_DOMAIN ||
  (/^[^.]+(\.com?)?\.[^.]+$/.test(domain) &&
    [...PUBLIC_MAIL_HOSTS, ...SAMPLE_MAIL_HOSTS].includes(domain.split('.')[0] ?? ''));

/** Moves hosts under `.example`. Two hosts never become one, and a host under another stays under it. */
export class HostStandIns {
  private readonly standIns = new Map<string, string>();
  private readonly taken: Set<string>;

  constructor(
    hosts: readonly string[],
    private readonly names: NameStandIns,
  ) {
    this.taken = new Set(hosts);
  }

  /** A domain at which people have addresses says who they work for, so it gets a new name. */
  addMailDomain(domain: string, isStaff: boolean): void {
    if (this.findStandIn(domain)) return;
    const usual = isStaff ? SAMPLE_COMPANY_NAMES : isPublicMailDomain(domain) ? SAMPLE_MAIL_HOSTS : [];
    const free = usual.map((name) => name.toLowerCase()).find((name) => !this.taken.has(`${name}.example`));
    this.assign(domain, free ?? this.names.drawWord(true));
  }

  mask(host: string): string {
    const known = this.findStandIn(host);
    if (known) return known;
    const domain = host.replace(/^www\./, '');
    const name = this.names.mask(domain.replace(/(\.com?)?\.[^.]+$/, ''));
    this.assign(domain, this.taken.has(`${name}.example`) ? `${name}-${domain.split('.').at(-1)}` : name);
    return this.mask(host);
  }

  private findStandIn(host: string): string | undefined {
    if (isReservedHost(host) && host !== MASKED_DOMAIN) return this.names.mask(host);
    const labels = host.split('.');
    const at = labels.findIndex((_, start) => this.standIns.has(labels.slice(start).join('.')));
    if (at < 0) return undefined;
    return [
      ...labels.slice(0, at).map((label) => this.names.mask(label)),
      this.standIns.get(labels.slice(at).join('.')),
    ].join('.');
  }

  private assign(domain: string, name: string): void {
    let standIn = `${name}.example`;
    for (let count = 2; this.taken.has(standIn); count++) standIn = `${name}${count}.example`;
    this.taken.add(standIn);
    this.standIns.set(domain, standIn);
  }
}
