/** The types into which the injector decodes a config. Its items are those of Kubernetes 1.13. */
import type { Json } from '../../../source/tree.ts';

/** `text` takes a number or a boolean and turns it into a string. `string` refuses them. */
type ScalarKind = 'text' | 'string' | 'integer' | 'boolean' | 'quantity' | 'port';

export interface Member {
  readonly key: string;
  readonly schema: DecodeSchema;
}

export interface StructSchema {
  readonly kind: 'struct';
  /** By lower-case key, since keys match in any letter case. */
  readonly members: ReadonlyMap<string, Member>;
}

export type DecodeSchema =
  | { readonly kind: ScalarKind }
  | { readonly kind: 'list'; readonly item: DecodeSchema }
  | { readonly kind: 'map'; readonly value: DecodeSchema }
  | { readonly kind: 'any' }
  | StructSchema;

type Members = Readonly<Record<string, DecodeSchema>>;

const TEXT: DecodeSchema = { kind: 'text' };
const INTEGER: DecodeSchema = { kind: 'integer' };
const FLAG: DecodeSchema = { kind: 'boolean' };
const QUANTITY: DecodeSchema = { kind: 'quantity' };
const PORT: DecodeSchema = { kind: 'port' };
const list = (item: DecodeSchema): DecodeSchema => ({ kind: 'list', item });
const map = (value: DecodeSchema): DecodeSchema => ({ kind: 'map', value });
const each = (keys: string, schema: DecodeSchema): Members =>
  Object.fromEntries(keys.split(' ').map((key) => [key, schema]));

function struct(...parts: Members[]): StructSchema {
  const members = parts.flatMap((part) => Object.entries(part));
  return { kind: 'struct', members: new Map(members.map(([key, schema]) => [key.toLowerCase(), { key, schema }])) };
}

function unconverted(schema: DecodeSchema): DecodeSchema {
  if (schema.kind === 'text') return { kind: 'string' };
  if (schema.kind === 'list') return list(unconverted(schema.item));
  if (schema.kind === 'map') return map(unconverted(schema.value));
  if (schema.kind !== 'struct') return schema;
  return struct(inlined(Object.fromEntries([...schema.members.values()].map(({ key, schema }) => [key, schema]))));
}

/** The injector's YAML library loses track of types below a struct that Go embeds, and converts nothing there. */
function inlined(members: Members): Members {
  return Object.fromEntries(Object.entries(members).map(([key, schema]) => [key, unconverted(schema)]));
}

const REFERENCE = { ...inlined({ name: TEXT }), optional: FLAG };
const FIELD_REF = struct(each('apiVersion fieldPath', TEXT));
const RESOURCE_REF = struct(each('containerName resource', TEXT), { divisor: QUANTITY });

const ENV = struct(each('name value', TEXT), {
  valueFrom: struct(
    { fieldRef: FIELD_REF, resourceFieldRef: RESOURCE_REF },
    each('configMapKeyRef secretKeyRef', struct(REFERENCE, { key: TEXT })),
  ),
});

const MOUNT = struct(each('name mountPath subPath mountPropagation', TEXT), { readOnly: FLAG });

const HANDLER = {
  exec: struct({ command: list(TEXT) }),
  httpGet: struct(each('path host scheme', TEXT), { port: PORT, httpHeaders: list(struct(each('name value', TEXT))) }),
  tcpSocket: struct({ port: PORT, host: TEXT }),
};

const PROBE = struct(
  inlined(HANDLER),
  each('initialDelaySeconds timeoutSeconds periodSeconds successThreshold failureThreshold', INTEGER),
);

const SECURITY_CONTEXT = struct(
  each('privileged runAsNonRoot readOnlyRootFilesystem allowPrivilegeEscalation', FLAG),
  each('runAsUser runAsGroup', INTEGER),
  {
    capabilities: struct(each('add drop', list(TEXT))),
    seLinuxOptions: struct(each('user role type level', TEXT)),
    procMount: TEXT,
  },
);

const CONTAINER = struct(
  each('name image imagePullPolicy workingDir terminationMessagePath terminationMessagePolicy', TEXT),
  each('command args', list(TEXT)),
  each('stdin stdinOnce tty', FLAG),
  each('livenessProbe readinessProbe', PROBE),
  {
    ports: list(struct(each('name protocol hostIP', TEXT), each('containerPort hostPort', INTEGER))),
    env: list(ENV),
    envFrom: list(struct({ prefix: TEXT }, each('configMapRef secretRef', struct(REFERENCE)))),
    resources: struct(each('limits requests', map(QUANTITY))),
    volumeMounts: list(MOUNT),
    volumeDevices: list(struct(each('name devicePath', TEXT))),
    lifecycle: struct(each('postStart preStop', struct(HANDLER))),
    securityContext: SECURITY_CONTEXT,
  },
);

const KEY_ITEMS = { items: list(struct(each('key path', TEXT), { mode: INTEGER })) };
const POD_ITEMS = {
  items: list(struct({ path: TEXT, mode: INTEGER, fieldRef: FIELD_REF, resourceFieldRef: RESOURCE_REF })),
};
const MODE = { defaultMode: INTEGER };

const PROJECTION = struct(each('secret configMap', struct(REFERENCE, KEY_ITEMS)), {
  downwardAPI: struct(POD_ITEMS),
  serviceAccountToken: struct(each('audience path', TEXT), { expirationSeconds: INTEGER }),
});

/** Volume sources whose own keys are not checked. */
const STORAGE_PLUGINS =
  'awsElasticBlockStore azureDisk azureFile cephfs cinder fc flexVolume flocker gcePersistentDisk glusterfs iscsi ' +
  'photonPersistentDisk portworxVolume quobyte rbd scaleIO storageos vsphereVolume';

const VOLUME = struct(
  { name: TEXT },
  each(STORAGE_PLUGINS, map({ kind: 'any' })),
  inlined({
    configMap: struct(REFERENCE, KEY_ITEMS, MODE),
    secret: struct({ secretName: TEXT, optional: FLAG }, KEY_ITEMS, MODE),
    emptyDir: struct({ medium: TEXT, sizeLimit: QUANTITY }),
    hostPath: struct(each('path type', TEXT)),
    persistentVolumeClaim: struct({ claimName: TEXT, readOnly: FLAG }),
    downwardAPI: struct(POD_ITEMS, MODE),
    projected: struct({ sources: list(PROJECTION) }, MODE),
    nfs: struct(each('server path', TEXT), { readOnly: FLAG }),
    gitRepo: struct(each('repository revision directory', TEXT)),
  }),
);

export const CONFIG = struct(
  each('name inherits serviceAccountName', TEXT),
  each('hostNetwork hostPID', FLAG),
  each('containers initContainers', list(CONTAINER)),
  {
    env: list(ENV),
    volumes: list(VOLUME),
    volumeMounts: list(MOUNT),
    hostAliases: list(struct({ ip: TEXT, hostnames: list(TEXT) })),
  },
);

export const isRecord = (value: unknown): value is Record<string, Json> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A key of an item that is kept as written, so in any letter case. */
export function keyIn(item: object, key: string): string | undefined {
  const lower = key.toLowerCase();
  return Object.hasOwn(item, key) ? key : Object.keys(item).find((written) => written.toLowerCase() === lower);
}

export const valueIn = (item: object, key: string): unknown => Reflect.get(item, keyIn(item, key) ?? key);

export function textIn(item: object, key: string): string {
  const value = valueIn(item, key);
  return typeof value === 'string' ? value : '';
}

/** What the injector hands on of a decoded value: the keys that it knows, in their proper case. */
export function knownPart(value: unknown, schema: DecodeSchema): unknown {
  if (schema.kind === 'list' && Array.isArray(value)) return value.map((item) => knownPart(item, schema.item));
  if (schema.kind !== 'struct' || !isRecord(value)) return value;
  const known = Object.entries(value).flatMap(([written, child]) => {
    const member = schema.members.get(written.toLowerCase());
    return member ? [[member.key, knownPart(child, member.schema)]] : [];
  });
  return Object.fromEntries(known);
}
