// Monaco ships no types for these. Check them when the pinned version changes.
declare module 'monaco-editor/platform/configuration/common/configuration' {
  export const IConfigurationService: unknown;
}
declare module 'monaco-editor/editor/standalone/browser/standaloneServices' {
  export const StandaloneServices: { get(id: unknown): { updateValue(key: string, value: unknown): unknown } };
}
