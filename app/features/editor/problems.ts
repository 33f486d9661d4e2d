import { type Problem, toFileRange } from '@slipway/core/view';
import { currentReport } from '../../session/analysis/client.ts';
import { useAnalysis } from '../../session/analysis.ts';
import { applyFix } from '../../session/edits.ts';
import { useShown } from '../../session/environment.ts';
import { textOf, useWorkspace } from '../../session/workspace.ts';
import { fileOf, rangeAt, SCHEME } from './models.ts';
import { monaco } from './monaco.ts';

type Model = monaco.editor.ITextModel;

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Info,
};
/** Monaco draws no more than this in one file. */
const MAX_MARKERS = 500;
const APPLY_FIX = 'slipway.applyFix';

/** The model's problems with their ranges, or null while the report is for other text. */
function problemsIn(model: Model): { problem: Problem; range: monaco.Range }[] | null {
  const { files } = useAnalysis.getState();
  const { report } = useShown.getState();
  const file = fileOf(model);
  if (!report || file === null || textOf(files, file) !== textOf(useWorkspace.getState().files, file)) return null;
  return report.problems
    .filter((problem) => problem.file === file)
    .slice(0, MAX_MARKERS)
    .map((problem) => {
      const { span } = problem.detail;
      return { problem, range: rangeAt(model, span ? toFileRange(span, report.detail.layout) : { start: 0, end: 0 }) };
    });
}

export function showMarkers(model: Model): void {
  const markers = problemsIn(model)?.map(({ problem: { severity, message, code }, range }) => ({
    ...range,
    severity: SEVERITIES[severity],
    message,
    code,
  }));
  if (markers) monaco.editor.setModelMarkers(model, 'slipway', markers);
}

// The fix is looked up when it is chosen, since the menu may have been built for an earlier revision.
monaco.editor.registerCommand(APPLY_FIX, async (_accessor, fingerprint: string, title: string) => {
  const report = (await currentReport()) && useShown.getState().report;
  const problem = report?.problems.find(({ detail }) => detail.fingerprint === fingerprint);
  const fix = problem?.fixes.find((offered) => offered.title === title);
  if (fix) applyFix(fix);
});

monaco.languages.registerCodeActionProvider(
  { scheme: SCHEME },
  {
    async provideCodeActions(model, asked) {
      await currentReport();
      const actions = (problemsIn(model) ?? [])
        .filter(
          ({ range }) => range.startLineNumber <= asked.endLineNumber && asked.startLineNumber <= range.endLineNumber,
        )
        .flatMap(({ problem }) =>
          problem.fixes.map(({ title, safe }) => ({
            title: title.replaceAll('`', ''),
            kind: 'quickfix',
            isPreferred: safe,
            command: { id: APPLY_FIX, title, arguments: [problem.detail.fingerprint, title] },
          })),
        );
      return { actions, dispose: () => {} };
    },
  },
  { providedCodeActionKinds: ['quickfix'] },
);
