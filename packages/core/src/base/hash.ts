/** Two independent 32-bit hashes. They tell versions apart, and guard against nobody. */
export function hashText(text: string): string {
  let [a, b] = [0x811c9dc5, 5381];
  for (let at = 0; at < text.length; at++) {
    a = Math.imul(a ^ text.charCodeAt(at), 0x01000193);
    b = (Math.imul(b, 33) + text.charCodeAt(at)) | 0;
  }
  return `${(a >>> 0).toString(36)}.${(b >>> 0).toString(36)}`;
}
