import { isDnsSubdomain } from '../../base/names.ts';
import { hostKey } from '../kafka/listeners/hosts.ts';

export const isIpAddress = (host: string): boolean =>
  /^\d{1,3}(?:\.\d{1,3}){3}$/.test(host) || /^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(host);

/** A name that a client can send in a TLS handshake, and so one that a TLSRoute can match. */
export const isServerName = (host: string): boolean => isDnsSubdomain(hostKey(host)) && !isIpAddress(host);

/** A Service's name, which resolves only inside the Kubernetes cluster. */
export const isInClusterHost = (host: string): boolean => /^[^.]+\.[^.]+(?:\.[^.]+)?\.svc(?:\.|$)/.test(host);

/** Gateway API's wildcard stands for one label or more. */
export const matchesHost = (pattern: string, host: string): boolean =>
  pattern.startsWith('*.') ? hostKey(host).endsWith(pattern.slice(1)) : pattern === hostKey(host);

/** A certificate's wildcard stands for exactly one label. */
export const certifies = (name: string, host: string): boolean =>
  [hostKey(host), hostKey(host).replace(/^[^.]+/, '*')].includes(hostKey(name));

export const addressOf = (host: string, port: number | string): string =>
  host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`;
