import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin, Rolldown } from 'vite';

const OUTPUT = 'third-party-notices.txt';
const NOTICE_FILE = /^(?:licen[cs]e|copying|notice|third-?party-?notices)\b/i;
const PACKAGE_FOLDER = /^(.*)\/node_modules\/(?:@[^/]+\/)?[^/]+/;

/** For files that have a licence of their own, which the package that carries them does not give. */
const CREDITS: Readonly<Record<string, string>> = {
  'codicon.ttf':
    'The icon font is Codicons, by Microsoft Corporation, under CC BY 4.0: https://creativecommons.org/licenses/by/4.0/',
};

interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
  dependencies?: Record<string, string>;
}

const manifestIn = (folder: string): Manifest => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** The modules that left code in a bundle, and the files that it took as they are, such as fonts. */
function sourcesOf(bundle: Rolldown.OutputBundle, root: string): string[] {
  return Object.values(bundle)
    .flatMap((output) =>
      output.type === 'asset'
        ? output.originalFileNames.map((name) => resolve(root, name))
        : Object.entries(output.modules).flatMap(([id, { renderedLength }]) => (renderedLength > 0 ? id : [])),
    )
    .map((path) => path.replace('\0', '').replaceAll('\\', '/'));
}

/** Monaco, for one, holds copies of its dependencies, in folders that are named after them. */
function copiedInto(folder: string, files: readonly string[]): string[] {
  const modules = `${PACKAGE_FOLDER.exec(folder)?.[1]}/node_modules`;
  return Object.keys(manifestIn(folder).dependencies ?? {})
    .filter((name) => files.some((file) => file.includes(`/${name}/`)))
    .flatMap((name) => [join(folder, 'node_modules', name), join(modules, name)].find(existsSync) ?? []);
}

function noticeOf(folder: string, files: readonly string[]): string {
  const { name, version, license, author } = manifestIn(folder);
  const texts = readdirSync(folder)
    .filter((file) => NOTICE_FILE.test(file))
    .sort()
    .map((file) => readFileSync(join(folder, file), 'utf8').replaceAll('\r\n', '\n').trim());
  if (texts.length === 0) {
    if (!license) throw new Error(`${name} is bundled, but names no licence. Remove it, or ask its authors for one.`);
    const by = author ? ` Its author is ${typeof author === 'string' ? author : author.name}.` : '';
    texts.push(`The package holds no licence text. It names the ${license} licence.${by}`);
  }
  const credits = Object.entries(CREDITS).flatMap(([end, text]) => (files.some((f) => f.endsWith(end)) ? text : []));
  return [`== ${name} ${version}${license ? ` (${license})` : ''} ==`, ...texts, ...credits].join('\n\n');
}

function noticesFor(sources: Iterable<string>): string {
  const packages = new Map<string, string[]>();
  for (const path of sources) {
    const folder = PACKAGE_FOLDER.exec(path)?.[0];
    if (folder) packages.set(folder, [...(packages.get(folder) ?? []), path.slice(folder.length)]);
  }
  for (const [folder, files] of [...packages]) {
    for (const copied of copiedInto(folder, files)) packages.set(copied, packages.get(copied) ?? []);
  }
  const notices = new Set([...packages].map(([folder, files]) => noticeOf(folder, files)));
  return `${['This build of Slipway includes the following work of others.', ...[...notices].sort()].join('\n\n\n')}\n`;
}

/** Writes the licences of the packages that went into a build. A worker is a build of its own, and takes `inWorker`. */
export function licenceNotices(): { plugin: Plugin; inWorker: () => Plugin[] } {
  const sources = new Set<string>();
  const collect = (bundle: Rolldown.OutputBundle, root: string): void => {
    for (const path of sourcesOf(bundle, root)) sources.add(path);
  };
  let root = '';
  return {
    plugin: {
      name: 'slipway:notices',
      apply: 'build',
      enforce: 'post',
      configResolved(config) {
        root = config.root;
      },
      generateBundle(_, bundle) {
        collect(bundle, root);
        // The mark tells a browser the encoding, on a host that does not.
        this.emitFile({ type: 'asset', fileName: OUTPUT, source: `\uFEFF${noticesFor(sources)}` });
      },
    },
    inWorker: () => [{ name: 'slipway:worker-notices', generateBundle: (_, bundle) => collect(bundle, root) }],
  };
}
