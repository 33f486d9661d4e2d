/** A long list measures its rows as it draws them, which moves the row for a few frames. */
const FRAMES = 12;

/** Unlike `scrollIntoView`, this never moves the page, whose overflow is only hidden. */
function centre(element: HTMLElement): void {
  for (let pane = element.parentElement; pane; pane = pane.parentElement) {
    if (getComputedStyle(pane).overflowY !== 'auto') continue;
    const [row, box] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
    const margin = Math.min(64, box.height / 4);
    if (row.top < box.top + margin || row.bottom > box.bottom - margin)
      pane.scrollTop += row.top - box.top - box.height / 2;
  }
}

/** A `ref` that scrolls the panes around its element until it is in view. */
export function bringIntoView(element: HTMLElement | null, frames = FRAMES): void {
  if (!element?.isConnected) return;
  centre(element);
  if (frames > 0) requestAnimationFrame(() => bringIntoView(element, frames - 1));
}
