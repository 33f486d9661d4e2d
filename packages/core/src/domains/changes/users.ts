import { valueAt } from '../../base/json.ts';
import { cutsOff, type Judge, safe } from './effect.ts';

const SECOND_USER = 'Add a second user with the new settings, move the clients to it, and then remove this one.';

export const judgeUser: Judge = ({ field, before, after }) => {
  if (field === 'metadata.labels.strimzi.io/cluster')
    return before === undefined ? undefined : cutsOff('so the cluster that it was for drops the user', SECOND_USER);
  if (field === 'spec.authentication') {
    const [was, now] = [valueAt(before, 'type'), valueAt(after, 'type')];
    if (was === undefined && now === 'scram-sha-512') return safe('which gives it a password, and keeps its principal');
    if (was === undefined)
      return cutsOff('so its ACLs and quotas move to the principal with `CN=` in front', SECOND_USER);
    // The certificate that clients hold stays valid, and names the same principal.
    if ([was, now].every((type) => type === 'tls' || type === 'tls-external')) return undefined;
    return cutsOff('so the credentials that its clients hold stop working', SECOND_USER);
  }
  if (field.startsWith('spec.authentication.password') && after !== undefined)
    return cutsOff('so clients with the old password are refused, unless the new one is the same', SECOND_USER);
  return undefined;
};
