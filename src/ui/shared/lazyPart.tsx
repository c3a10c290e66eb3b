import { lazy, Suspense, type ComponentType } from 'react';
import { holdMeasuringFor } from '../../state/drawing';

/** A part of the screen whose code is fetched when it is first shown, between samples. */
export function lazyPart<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  placeholder = <p className="empty">Loading…</p>,
) {
  const Part = lazy(async () => ({ default: await holdMeasuringFor(load()) }));
  return function LazyPart(props: Props) {
    return (
      <Suspense fallback={placeholder}>
        <Part {...props} />
      </Suspense>
    );
  };
}
