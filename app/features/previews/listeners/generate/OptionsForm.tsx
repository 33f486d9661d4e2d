import type { Guide, OptionName, OptionValue, RecipeOptions } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { TextField } from '../../../../ui/Field.tsx';
import { type Option, Select } from '../../../../ui/Select.tsx';

const LABELS: Record<OptionName, string> = {
  gatewayName: 'Gateway name',
  gatewayClass: 'Gateway class',
  gatewayNamespace: 'Gateway namespace',
  controllerNamespace: 'Controller namespace',
  controllerService: 'Controller Service',
  bootstrapHost: 'Bootstrap host',
  bootstrapPort: 'Bootstrap port',
  apiVersion: 'Route API version',
};

/** A version that the files use is offered too. */
const versionsWith = (present: string): Option<string>[] =>
  [...new Set(['v1', 'v1alpha2', present])].map((value) => ({ value, label: value }));

const HINTS: Partial<Record<OptionValue['from'], string>> = { files: 'From your files', placeholder: 'Required' };

export interface OptionsFormProps {
  /** The options that apply, as they are in effect. */
  options: Guide['options'];
  given: RecipeOptions;
  onChange: (changed: RecipeOptions) => void;
}

/** An empty field shows the value that stands in for it. */
export function OptionsForm({ options, given, onChange }: OptionsFormProps): ReactNode {
  const entries = Object.entries(options) as [OptionName, OptionValue][];
  if (entries.length === 0) return null;
  return (
    <div className="form-grid">
      {entries.map(([name, option]) => {
        const field = { label: LABELS[name], onChange: (value: string) => onChange({ [name]: value }) };
        return name === 'apiVersion' ? (
          <Select
            key={name}
            {...field}
            value={given.apiVersion ?? option.value}
            options={versionsWith(option.value)}
            hint={HINTS[option.from]}
          />
        ) : (
          <TextField
            key={name}
            {...field}
            mono
            value={String(given[name] ?? '')}
            placeholder={option.value}
            inputMode={name === 'bootstrapPort' ? 'numeric' : undefined}
            hint={HINTS[option.from]}
            error={option.error}
          />
        );
      })}
    </div>
  );
}
