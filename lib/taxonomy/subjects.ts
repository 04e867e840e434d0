export const TASK_SUBJECT_KINDS = ['customer', 'colleague', 'project', 'site'] as const;

/** Who or what one task is about. */
export type TaskSubjectKind = (typeof TASK_SUBJECT_KINDS)[number];
