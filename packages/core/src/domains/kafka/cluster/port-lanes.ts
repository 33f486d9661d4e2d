/** The advertised ports of a cluster, laid out for a number line. */
import { addTo } from '../../../base/collections.ts';
import type { Cluster } from './types.ts';

/** Inclusive. */
export interface PortRun {
  from: number;
  to: number;
}

export interface PortLane {
  listener: string;
  runs: PortRun[];
  /** Ports that another listener advertises too. */
  shared: PortRun[];
  /** Ports that another listener advertises on the same host. */
  clashing: PortRun[];
}

/** Ports that are at most `gap` apart join one run. */
function runsOf(ports: Iterable<number>, gap = 1): PortRun[] {
  const runs: PortRun[] = [];
  for (const port of [...new Set(ports)].sort((a, b) => a - b)) {
    const last = runs.at(-1);
    if (last && port - last.to <= gap) last.to = port;
    else runs.push({ from: port, to: port });
  }
  return runs;
}

const MAX_STRETCHES = 6;

/** `stretches` are the parts of the line that hold ports. The empty parts between them are left out. */
export function portLanes({ listeners }: Cluster): { lanes: PortLane[]; stretches: PortRun[] } {
  const users = new Map<string, number[]>();
  const addresses = listeners.map(({ brokers }, at) => {
    const known = brokers.flatMap(({ host, port }) =>
      port === null ? [] : { port, address: `${host?.toLowerCase() ?? `\n${at}`}:${port}` },
    );
    for (const key of new Set(known.flatMap(({ port, address }) => [String(port), address]))) addTo(users, key, at);
    return known;
  });
  const isShared = (key: string | number): boolean => (users.get(String(key))?.length ?? 0) > 1;
  const lanes = listeners.map(({ name }, at): PortLane => {
    const own = addresses[at] ?? [];
    return {
      listener: name,
      runs: runsOf(own.map(({ port }) => port)),
      shared: runsOf(own.map(({ port }) => port).filter(isShared)),
      clashing: runsOf(own.filter(({ address }) => isShared(address)).map(({ port }) => port)),
    };
  });
  const ports = addresses.flat().map(({ port }) => port);
  let stretches = runsOf(ports, 20);
  for (let gap = 100; stretches.length > MAX_STRETCHES; gap *= 4) stretches = runsOf(ports, gap);
  return { lanes: lanes.filter((lane) => lane.runs.length > 0), stretches };
}
