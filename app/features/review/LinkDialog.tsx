import { decodeLink } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { closeReviewDialog } from '../../session/reviewPane.ts';
import PromptDialog from '../../ui/PromptDialog.tsx';
import { baselineFromDocument } from './baselineFiles.ts';

const PROMPT = {
  title: 'Compare with a link',
  label: 'Link',
  hint: 'A link made with Share. It is read here, and nothing is fetched.',
  initial: '',
  verb: 'Set as baseline',
  faultIn(link: string): string | null {
    const decoded = decodeLink(link);
    return decoded.ok || link === '' ? null : decoded.message;
  },
  run(link: string): void {
    const decoded = decodeLink(link);
    if (decoded.ok) baselineFromDocument(decoded.value);
  },
};

export default function LinkDialog(): ReactNode {
  return <PromptDialog prompt={PROMPT} onClose={closeReviewDialog} />;
}
