export interface CatalogueVersion {
  catalogue: string;
  name: string;
  /** The version's own id. */
  id: string;
  number: number;
}

export interface CatalogueHistoryEntry {
  id: string;
  number: number;
  note: string;
  createdAt: Date;
  runs: number;
}
