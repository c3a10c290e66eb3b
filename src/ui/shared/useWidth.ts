import { useEffect, useState } from 'react';
import { useTextScale } from './useTextScale';

function useSize() {
  const [element, measure] = useState<Element | null>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useEffect(() => {
    if (!element) return undefined;
    const observer = new ResizeObserver(([entry]) => {
      const { width, height } = entry!.contentRect;
      setSize({ width: Math.floor(width), height: Math.floor(height) });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return { measure, ...size };
}

/** Gives a ref to put on an element, and that element's width in CSS pixels. */
export function useWidth(): [(element: Element | null) => void, number] {
  const { measure, width } = useSize();
  return [measure, width];
}

/** For an SVG that fills a `.drawing-box`: the room in its own units, and the attributes that size it. */
export function useDrawingBox() {
  const { measure, ...pixels } = useSize();
  const grown = useTextScale();
  const [width, height] = [pixels.width / grown, pixels.height / grown];
  return { measure, width, height, size: { ...pixels, viewBox: `0 0 ${width} ${height}` } };
}
