import * as v from 'valibot';

export const finite = v.pipe(v.number(), v.finite());
export const duration = v.pipe(v.number(), v.finite(), v.minValue(0));
export const count = v.pipe(v.number(), v.integer(), v.minValue(0));
export const shortText = v.pipe(v.string(), v.maxLength(1000));
