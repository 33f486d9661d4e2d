import { ChevronDown, Clock, FileDiff, Files, FolderOpen, GitCompareArrows, Layers, Link, X } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useRef } from 'react';
import { useReview } from '../../session/review.ts';
import { usePane } from '../../session/reviewPane.ts';
import { Button } from '../../ui/Button.tsx';
import { Menu } from '../../ui/Menu.tsx';
import { EmptyState } from '../../widgets/EmptyState.tsx';
import { baselineFromPresent, chooseBaseline } from './baseline.ts';
import { baselineFromFiles } from './baselineFiles.ts';

function take({ target }: ChangeEvent<HTMLInputElement>): void {
  void baselineFromFiles([...(target.files ?? [])]);
  target.value = '';
}

/** The ways to set a baseline: in full while there is none, and then in a menu beside its name. */
export function BaselineChoice(): ReactNode {
  const label = useReview((state) => state.baseline?.label);
  const [files, folder] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const sources = [
    { label: 'The present state', icon: Clock, onSelect: baselineFromPresent },
    { label: 'Another workspace', icon: Layers, onSelect: () => usePane.setState({ dialog: 'workspace' }) },
    { label: 'Files or a ZIP', icon: Files, onSelect: () => files.current?.click() },
    { label: 'A folder', icon: FolderOpen, onSelect: () => folder.current?.click() },
    { label: 'A patch', icon: FileDiff, onSelect: () => usePane.setState({ dialog: 'patch', patch: undefined }) },
    { label: 'A link', icon: Link, onSelect: () => usePane.setState({ dialog: 'link' }) },
  ];
  const clear = { label: 'No baseline', icon: X, separated: true, onSelect: () => chooseBaseline(null) };
  const buttons = sources.map(({ label, icon, onSelect }, at) => (
    <Button key={label} icon={icon} variant={at === 0 ? 'primary' : 'default'} onClick={onSelect}>
      {label}
    </Button>
  ));
  const trigger = (
    <Button variant="ghost" size="small" className="baseline-name" aria-label={`Compared with ${label}`}>
      <span className="truncate">{label}</span>
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <>
      <input ref={files} type="file" multiple hidden aria-label="Baseline files" onChange={take} />
      <input
        ref={folder}
        type="file"
        hidden
        aria-label="Baseline folder"
        onChange={take}
        {...{ webkitdirectory: '' }}
      />
      {label === undefined ? (
        <div className="review-empty">
          <EmptyState
            icon={GitCompareArrows}
            title="Set a baseline"
            actions={<div className="baseline-sources">{buttons}</div>}
          >
            See what a change does to addresses, node IDs, labels, sidecars and problems. Compare with:
          </EmptyState>
        </div>
      ) : (
        <div className="baseline-bar">
          <span className="caption nowrap">Compared with</span>
          <Menu trigger={trigger} items={[...sources, clear]} align="start" />
        </div>
      )}
    </>
  );
}
