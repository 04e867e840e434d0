export const SUBJECTS = ['customer', 'colleague', 'project', 'site'] as const;

/** Who or what one errand is about. */
export type Subject = (typeof SUBJECTS)[number];
