import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import { resize, SIZES, type SizeName, useLayout } from '../session/layout.ts';

/** The size that a pointer at this place asks for, inside the box that the splitter divides. */
const SIZE_AT: Record<SizeName, (pointer: PointerEvent, box: DOMRect) => number> = {
  files: ({ clientX }, box) => clientX - box.left,
  editor: ({ clientX }, box) => (100 * (clientX - box.left)) / box.width,
  dock: ({ clientY }, box) => box.bottom - clientY,
};

/** Resizes a pane by drag or arrow key. A double click restores its usual size. */
export function Splitter({ name, label }: { name: SizeName; label: string }): ReactNode {
  const size = useLayout((state) => state[name]);
  const { usual, min, max, step } = SIZES[name];
  const [less, more] = name === 'dock' ? ['ArrowDown', 'ArrowUp'] : ['ArrowLeft', 'ArrowRight'];
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    const next = { [less]: size - step, [more]: size + step, Home: min, End: max, Enter: usual }[key];
    if (next !== undefined) resize(name, next);
  };
  const onPointerMove = (event: PointerEvent<HTMLElement>): void => {
    const box = event.currentTarget.parentElement?.getBoundingClientRect();
    if (box && event.currentTarget.hasPointerCapture(event.pointerId)) resize(name, SIZE_AT[name](event, box));
  };
  return (
    <hr
      className={`splitter splitter-${name}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={name === 'dock' ? 'horizontal' : 'vertical'}
      aria-valuenow={Math.round(size)}
      aria-valuemin={min}
      aria-valuemax={max}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={onPointerMove}
      onDoubleClick={() => resize(name, usual)}
    />
  );
}
