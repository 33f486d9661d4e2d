import type { Report } from '@slipway/core/view';
import type { ComponentType } from 'react';

export interface PreviewProps {
  report: Report;
}

export interface Preview {
  /** Its folder's name. Links and examples refer to it. */
  id: string;
  title: string;
  /** The number on its tab. A preview with none has nothing to show. */
  count: (report: Report) => number;
  /** Made with `lazy()`. The pane around it scrolls, pads it, and spaces its top-level children. */
  component: ComponentType<PreviewProps>;
}
