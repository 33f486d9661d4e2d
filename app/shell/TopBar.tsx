import { Shapes } from 'lucide-react';
import type { ReactNode } from 'react';
import { FileInputs } from '../features/files/FileInputs.tsx';
import { ReviewButton } from '../features/review/ReviewButton.tsx';
import { ReleasePicker } from '../features/settings/ReleasePicker.tsx';
import { ShareButton } from '../features/share/ShareButton.tsx';
import { WorkspaceMenu } from '../features/workspaces/WorkspaceMenu.tsx';
import { openDialog } from '../session/dialogs.ts';
import { Button } from '../ui/Button.tsx';
import { Tools } from './Tools.tsx';

/** A label inside `wide-only` is read out but not drawn in a narrow window. */
export function TopBar(): ReactNode {
  return (
    <header className="top-bar">
      <h1 className="brand">
        <img src="./favicon.svg" alt="" width={20} height={20} />
        <span className="wide-only">Slipway</span>
      </h1>
      <WorkspaceMenu />
      <FileInputs />
      <Button variant="ghost" icon={Shapes} className="roomy-only" onClick={() => openDialog({ name: 'gallery' })}>
        Examples
      </Button>
      <ReleasePicker />
      <Tools />
      <ReviewButton />

      <ShareButton />
    </header>
  );
}
