import { flatMap } from '../../base/collections.ts';
import { formatCount, LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import { limitReached } from '../../model/limit-rules.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { replaceText } from '../../source/edit.ts';
import { Field } from '../../source/field.ts';
import type { Doc, SourceFile } from '../../source/file.ts';
import { isSourceCode } from '../../source/file-types.ts';
import { startOf } from '../../source/span.ts';
import type { ExcludedFile } from '../../workspace/contents.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Resource } from '../../workspace/resources.ts';
import { diagnosticFindings, spanOf } from './diagnostics.ts';
import { pasteFinding } from './paste.ts';
import { duplicateResource, patchFile, unreadableText, unreadResource, unrenderedTemplate } from './rules.ts';

function unreadFinding({ path, text, unread }: SourceFile): Finding | undefined {
  const span = startOf(path);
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
    case 'foreign': {
      const start = isSourceCode(path) ? text.search(/^[ \t]*apiVersion: *kafka\.strimzi\.io\//m) : -1;
      const message = 'This file is not YAML, so the resource in it is not read. Copy that into a `.yaml` file.';
      return start < 0 ? undefined : unreadResource.at(span, message, { about: path });
    }
    case 'partial-diff':
      return unreadableText.at(
        span,
        'This is a diff, which holds only the lines near a change, so it is not read. Open the whole file as it is after the change.',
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
  'partial-copy':
    'This looks like a patch, by its path, and as it lacks required fields and shares its name with a whole resource',
};

function excludedFinding({ kind, doc }: ExcludedFile): Finding {
  const about = doc.file;
  if (kind !== 'template') {
    const message = `${PATCH_KINDS[kind]}. No rendered overlay applies it, so it is not checked, and the previews leave it out. Open its overlay with the base, or list it under \`patches\`.`;
    return patchFile.at(Field.rootOf(doc), message, { about });
  }
  const jinja = /\.j(?:2|inja2?)$/.test(doc.file) || doc.text.includes('{%');
  const [tool, remedy] = jinja
    ? ['Jinja', 'Render it with `ansible -m template` or `jinja2` and open the output.']
    : ['Helm', 'Open its chart’s folder, or the output of `helm template`.'];
  const message = `This is a ${tool} template, not YAML yet, so it is not checked or previewed. ${remedy}`;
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

/** Where a resource starts in prose, or in a document that is one long string. */
export function skippedResourceIn(doc: Doc): number | undefined {
  const pattern = doc.yaml ? /apiVersion\\?"?:/ : /^[ \t>+]{0,80}"?apiVersion"?:/m;
  return !doc.yaml || doc.root?.kind === 'scalar' ? pattern.exec(doc.text)?.index : undefined;
}

const fileFindings = memoize((file: SourceFile): readonly Finding[] => {
  const findings = file.unread
    ? [unreadFinding(file)]
    : file.docs.map((doc) => {
        const start = skippedResourceIn(doc);
        if (start === undefined) return undefined;
        const message = doc.yaml
          ? 'This document is one string, so the resource in it is not read. Remove the quotes and escapes around it, and put each key on its own line.'
          : 'This resource is outside the YAML code fences of its file, so it is not read. Put a fence marked `yaml` around it, or remove all fences.';
        return unreadResource.at(spanOf(doc, { start, end: start + 1 }), message, { about: file.path });
      });
  return [pasteFinding(file), ...findings].filter((finding) => finding !== undefined);
});

/** Problems of the files as text: what does not parse, what is not YAML yet, and what is declared twice. */
export function checkSyntax(index: WorkspaceIndex): Finding[] {
  const findings = flatMap(index.docs, (doc) =>
    doc.fatal || doc.diagnostics.length > 0 ? diagnosticFindings(doc) : undefined,
  );
  for (const file of index.files.values()) {
    if (index.excluded.get(file.path)?.kind === 'template') continue;
    for (const finding of fileFindings(file)) findings.push(finding);
  }
  for (const exclusion of index.excluded.values()) findings.push(excludedFinding(exclusion));
  for (const resources of [index.kafkas, index.pools, index.users]) findDuplicates(resources, findings);
  return findings;
}
