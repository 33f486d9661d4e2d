import { lazy, type ReactNode, Suspense } from 'react';
import { useDialog } from '../session/dialogs.ts';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';

const ChangesDialog = lazy(() => import('../features/files/ChangesDialog.tsx'));
const DeletedDialog = lazy(() => import('../features/workspaces/DeletedDialog.tsx'));
const EnvironmentDialog = lazy(() => import('../features/environments/EnvironmentDialog.tsx'));
const Gallery = lazy(() => import('../features/gallery/Gallery.tsx'));
const Palette = lazy(() => import('../features/palette/Palette.tsx'));
const PathDialog = lazy(() => import('../features/files/PathDialog.tsx'));
const SettingsDialog = lazy(() => import('../features/settings/SettingsDialog.tsx'));
const SideBySideDialog = lazy(() => import('../features/environments/SideBySideDialog.tsx'));

export function Dialogs(): ReactNode {
  const open = useDialog((state) => state.open);
  return (
    <ErrorBoundary name="The dialog" resetKey={open}>
      <Suspense>
        {open?.name === 'changes' && <ChangesDialog />}
        {open?.name === 'deleted' && <DeletedDialog />}
        {open?.name === 'environment' && <EnvironmentDialog of={open.of} fill={open.fill} />}
        {open?.name === 'gallery' && <Gallery />}
        {open?.name === 'palette' && <Palette />}
        {open?.name === 'path' && <PathDialog from={open.from} />}
        {open?.name === 'settings' && <SettingsDialog />}
        {open?.name === 'side-by-side' && <SideBySideDialog of={open.of} />}
      </Suspense>
    </ErrorBoundary>
  );
}
