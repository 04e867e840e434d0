/** One saved state of a policy. */
export interface PolicyRevision {
  name: string;
  revision: number;
  /** The file, as it was written. */
  text: string;
  createdAt: string;
}
