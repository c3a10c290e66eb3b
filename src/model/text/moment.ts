const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** A date and a time of day, as the reader's own locale writes them. */
export const formatMoment = (atMs: number): string => MOMENT.format(atMs);
