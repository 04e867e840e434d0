/** One saved state of a policy. */
export interface Revision {
  name: string;
  revision: number;
  /** The file, as it was written. */
  text: string;
  createdAt: string;
}
