import { flatMap } from '../../base/collections.ts';
import { formatCount, LIMITS } from '../../base/limits.ts';
import { code } from '../../base/words.ts';
import { limitReached } from '../../model/limit-rules.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { replaceText } from '../../source/edit.ts';
import { Field } from '../../source/field.ts';
import type { SourceFile } from '../../source/file.ts';
import type { ExcludedFile } from '../../workspace/contents.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';
import { diagnosticFindings, spanOf } from './diagnostics.ts';
import { duplicateResource, patchFile, unreadableText, unrenderedTemplate } from './rules.ts';

function unreadFinding({ path, text, unread }: SourceFile): Finding | undefined {
  const span = { file: path, doc: 0, start: 0, end: 0 };
  const tooMuch = (what: string, remedy: string): Finding =>
    limitReached.at(span, `${what}, so this file is not read. ${remedy}`);
  switch (unread) {
    case 'too-large':
      return tooMuch(
        `It has more than ${formatCount(LIMITS.fileCharacters)} characters`,
        'Split it into several files.',
      );
    case 'long-path':
      return tooMuch(`Its path has more than ${formatCount(LIMITS.pathCharacters)} characters`, 'Rename it.');
    case 'too-many-documents':
      return tooMuch(
        `It has more than ${formatCount(LIMITS.documentsPerFile)} documents`,
        'Split it into several files.',
      );
    case 'workspace-full':
      return tooMuch(
        `The workspace is past ${formatCount(LIMITS.workspaceCharacters)} characters`,
        'Open fewer files.',
      );
    case 'no-string':
      return unreadableText.at(span, 'This file was not given as a string, so it is not read. Decode its bytes first.');
    case 'not-text':
      return unreadableText.at(
        span,
        'This file holds NUL characters, so it is not read. It is probably UTF-16, as PowerShell writes it: open the file itself, or save it as UTF-8.',
      );
    case 'carriage-returns':
      return unreadableText.at(
        span,
        'Lines end in a carriage return alone, so this file is not read. Use LF or CRLF.',
        {
          fixes: [
            suggestion('End lines with LF', [replaceText(span, span.start, text.length, text.replaceAll('\r', '\n'))]),
          ],
        },
      );
    default:
      return undefined;
  }
}

const PATCH_KINDS: Record<Exclude<ExcludedFile['kind'], 'template'>, string> = {
  'json-patch': 'This is a JSON patch',
  'named-patch': 'A kustomization names this file as a patch',
  'partial-copy': 'This looks like a patch, as it lacks required fields and shares its name with a whole resource',
};

function excludedFinding({ kind, doc }: ExcludedFile): Finding {
  const about = doc.file;
  if (kind !== 'template') {
    const message = `${PATCH_KINDS[kind]}. It is not checked, and the previews leave it out. Run \`kustomize build\` and open the output.`;
    return patchFile.at(Field.rootOf(doc), message, { about });
  }
  const jinja = /\.j(?:2|inja2?)$/.test(doc.file) || doc.text.includes('{%');
  const [tool, command] = jinja ? ['Jinja', '`ansible -m template` or `jinja2`'] : ['Helm', '`helm template`'];
  const message = `This is a ${tool} template, not YAML yet, so it is not checked or previewed. Render it with ${command} and open the output.`;
  return unrenderedTemplate.at(doc.fatal && spanOf(doc, doc.fatal), message, { about });
}

function findDuplicates(resources: readonly Resource[], findings: Finding[]): void {
  const seen = new Map<string, Resource>();
  for (const resource of resources) {
    const earlier = seen.get(resource.id);
    seen.set(resource.id, resource);
    if (!earlier || resource.fragment || earlier.fragment || resource.name === '') continue;
    const together = earlier.doc.file === resource.doc.file;
    const place = together ? 'earlier in this file' : `in ${code(earlier.doc.file)}`;
    const message = `${resource.kind} ${code(resource.id)} is also declared ${place}. Applied together, the later replaces the earlier. Rename one, unless they are alternatives.`;
    const severity = together ? 'warning' : 'info';
    findings.push(duplicateResource.at(resource.root.get('metadata', 'name'), message, { severity }));
  }
}

/** Problems of the files as text: what does not parse, what is not YAML yet, and what is declared twice. */
export function checkSyntax(index: WorkspaceIndex): Finding[] {
  const findings = flatMap(index.docs, (doc) =>
    doc.fatal || doc.diagnostics.length > 0 ? diagnosticFindings(doc) : undefined,
  );
  for (const file of index.files.values()) {
    const finding = file.unread && unreadFinding(file);
    if (finding) findings.push(finding);
  }
  for (const exclusion of index.excluded.values()) findings.push(excludedFinding(exclusion));
  for (const resources of [index.kafkas, index.pools, index.users]) findDuplicates(resources, findings);
  return findings;
}
