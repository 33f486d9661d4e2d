export const MAX_NODE_ID = 2_147_483_647;

export const CLUSTER_LABEL = 'strimzi.io/cluster';

const PART = /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/;

/** The form of a namespace or a Service name. */
export const isDnsLabel = (name: string): boolean => name.length <= 63 && PART.test(name);

/** The form of most other object names. */
export const isDnsSubdomain = (name: string): boolean =>
  name.length <= 253 && name.split('.').every((part) => PART.test(part));

/** What Kafka takes as the name of a topic. */
export const isTopicName = (name: string): boolean => /^[\w.-]{1,249}$/.test(name) && name !== '.' && name !== '..';

export const isPort = (port: number): boolean => Number.isInteger(port) && port >= 1 && port <= 65_535;

/** The annotation in which kubectl keeps a copy of what was applied. */
export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** Past the longest valid name or host. */
export const LONGEST_NAME = 300;

/** A name is repeated in every row that it is part of, so one that is too long to be valid is cut. */
export const clipName = (name: string): string =>
  name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name;

/** `name`, or failing that the first of `name-2`, `name-3`… that is free. `ending`, such as `.yaml`, stays last. */
export function freeName(name: string, isTaken: (name: string) => boolean, separator = '-', ending = ''): string {
  let free = name + ending;
  for (let count = 2; isTaken(free); count++) free = `${name}${separator}${count}${ending}`;
  return free;
}

/** A free path, with the number before the file's extension. */
export function freeFileName(path: string, isTaken: (path: string) => boolean): string {
  const extension = /(?<=[^/])\.[^./]*$/.exec(path)?.[0] ?? '';
  return freeName(path.slice(0, path.length - extension.length), isTaken, '-', extension);
}
