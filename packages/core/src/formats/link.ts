/** A link's fragment is `v1.LENGTH.DATA.CHECKSUM`. The length tells a link that was cut off from one that was altered. */
import { deflateSync, strToU8 } from 'fflate';
import { crc32, fromBase64Url, fromUtf8, inflateAtMost, toBase64Url } from '../base/bytes.ts';
import { formatCount, LIMITS } from '../base/limits.ts';
import { DocumentSchema, FORMAT_VERSION, readDocument, type WorkspaceDocument, writeDocument } from './document.ts';
import { damaged, failure, newer, type ReadResult } from './failure.ts';

const CHECKSUM_DIGITS = 8;
const checksumOf = (data: string): string => crc32(strToU8(data)).toString(16).padStart(CHECKSUM_DIGITS, '0');

/** Wraps a document's JSON. Null if no browser, or no Slipway, would open the result. */
export function packFragment(json: Uint8Array): string | null {
  const data = toBase64Url(deflateSync(json, { level: 9 }));
  return data.length > LIMITS.linkCharacters ? null : `v${FORMAT_VERSION}.${data.length}.${data}.${checksumOf(data)}`;
}

/** The fragment, without its `#`. Null if the workspace is too large for a link. */
export function encodeLink(workspace: WorkspaceDocument): string | null {
  const json = strToU8(writeDocument(workspace));
  return json.length > LIMITS.linkBytes ? null : packFragment(json);
}

function unpack(fragment: string): ReadResult<Uint8Array> {
  const version = Number(/^v(\d{1,6})(?:\.|$)/.exec(fragment)?.[1] ?? 0);
  if (version > FORMAT_VERSION) return newer('link', version);
  if (/^v?$|^v1(?:\.\d*)?$/.test(fragment)) return failure('link', 'cut-off', 'is cut off before its content starts');
  const [header, digits] = /^v1\.(\d{1,10})\./.exec(fragment) ?? [];
  if (!header) return damaged('link', 'it does not start as a Slipway link does');

  const length = Number(digits);
  const rest = fragment.slice(header.length);
  if (Math.min(length, rest.length) > LIMITS.linkCharacters) {
    return failure('link', 'oversized', `is too large: it has over ${formatCount(LIMITS.linkCharacters)} characters`);
  }
  // Whatever follows the checksum is the punctuation of a sentence around the link.
  const [, data = '', checksum] = /^([\w-]*)(?:\.([0-9a-f]{8}))?/.exec(rest) ?? [];
  const missing = length + 1 + CHECKSUM_DIGITS - rest.length;
  if (checksum === undefined && missing > 0) {
    const lost = `${formatCount(missing)} ${missing === 1 ? 'character is' : 'characters are'} missing`;
    return failure('link', 'cut-off', `is cut off: its last ${lost}, as happens in chat and mail`);
  }
  if (data.length !== length || checksum !== checksumOf(data))
    return damaged('link', 'some of its characters have changed');

  const json = inflateAtMost(fromBase64Url(data), LIMITS.linkBytes);
  if (json === 'damaged') return damaged('link', 'its content cannot be unpacked');
  if (json !== 'oversized') return { ok: true, value: json };
  return failure('link', 'oversized', `is too large: it unpacks to over ${LIMITS.linkBytes / 1e6} MB`);
}

/** Reads a whole address or only its fragment. It skips the line breaks and spaces that mail puts into long links. */
export function decodeLink(link: string): ReadResult<WorkspaceDocument> {
  const json = unpack(link.slice(link.indexOf('#') + 1).replace(/\s|%(?:20|0A|0D|09)/gi, ''));
  return json.ok ? readDocument(fromUtf8(json.value), DocumentSchema, 'link') : json;
}
