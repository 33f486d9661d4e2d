import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { parse } from 'yaml';
import { getLanguageService } from 'yaml-language-server';
import type { Files } from './workloads.ts';

export interface Peer {
  /** Gives `file:line` for each diagnostic. It reuses its parse of each file whose text is as it was, unless `afresh`. */
  validate(files: Files, afresh: boolean): Promise<string[]>;
}

function schemasIn(folder: string): (kind: string) => object {
  const crds = readdirSync(folder).map((name) => parse(readFileSync(join(folder, name), 'utf8')));
  return (kind) => {
    const crd = crds.find((candidate) => candidate?.spec?.names?.kind === kind);
    if (!crd) throw new Error(`${folder} holds no CRD for ${kind}.`);
    return crd.spec.versions[0].schema.openAPIV3Schema;
  };
}

/** yaml-language-server as a library, with Strimzi's schema for each kind. Other files get its syntax check only. */
export function createPeer(crdFolder: string): Peer {
  const schemaOf = schemasIn(crdFolder);
  const schemas = Object.entries({
    kafka: schemaOf('Kafka'),
    pools: schemaOf('KafkaNodePool'),
    users: schemaOf('KafkaUser'),
  }).map(([name, schema]) => ({ uri: `inmemory://${name}.json`, fileMatch: [`${name}.yaml`], schema }));
  const service = getLanguageService({
    schemaRequestService: (uri) => Promise.reject(new Error(`The peer asked for ${uri}.`)),
    workspaceContext: { resolveRelativePath: (path) => path },
  });
  service.configure({ validate: true, customTags: [], yamlVersion: '1.1', schemas });

  const documents = new Map<string, TextDocument>();
  let version = 0;
  return {
    async validate(files, afresh) {
      const found: string[] = [];
      for (const [file, text] of Object.entries(files)) {
        const known = afresh ? undefined : documents.get(file);
        const document =
          known?.getText() === text ? known : TextDocument.create(`file:///${file}`, 'yaml', ++version, text);
        documents.set(file, document);
        for (const { range } of await service.doValidation(document, false))
          found.push(`${file}:${range.start.line + 1}`);
      }
      return found;
    },
  };
}
