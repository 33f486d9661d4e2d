import {
  all,
  atLeast,
  type Entries,
  FLAG,
  INTEGER,
  listOf,
  object,
  oneOf,
  REQUIRED,
  retired,
  SIZE,
  TEXT,
  TEXT_MAP,
} from './build.ts';
import type { Choice } from './shape.ts';

const SINGLE: readonly Choice[] = [
  { value: 'persistent-claim', doc: 'A PersistentVolumeClaim for each node.' },
  { value: 'ephemeral', doc: 'An `emptyDir`: the data goes when the pod does.' },
];

const VOLUME: Entries = {
  id: [
    atLeast(0),
    'Tells the volumes of a `jbod` apart. It is part of the name of the claim, so it must never change.',
  ],
  kraftMetadata: [
    oneOf('shared'),
    'Keep the KRaft metadata log on this volume. At most one volume may say so.',
    { since: '0.41' },
  ],
  sizeLimit: [SIZE, 'The most that the `emptyDir` may hold.', { types: ['ephemeral'] }],
  ...all(
    { types: ['persistent-claim'] },
    {
      size: [TEXT, 'The size of the claim, such as `100Gi`. It can grow later, but not shrink.'],
      class: [TEXT, 'The StorageClass, if not the default one.'],
      deleteClaim: [FLAG, 'Delete the claim, and so the data, when the node is removed.'],
      selector: [TEXT_MAP, 'Bind only to volumes with these labels.'],
      volumeAttributesClass: [TEXT, 'The VolumeAttributesClass of the claim.', { since: '0.49' }],
      overrides: [
        listOf(object('a storage override', { broker: [INTEGER, 'The node ID.'], class: [TEXT, 'Its StorageClass.'] })),
        'A different StorageClass for single nodes.',
        retired('0.43', 'Use a node pool for each StorageClass.'),
      ],
    },
  ),
};

export const SINGLE_VOLUME = object('a volume', {
  type: [oneOf(...SINGLE), 'The kind of volume.', REQUIRED],
  ...VOLUME,
});

export const STORAGE = object('`storage`', {
  type: [
    oneOf({ value: 'jbod', doc: 'Several volumes for each node, and more can be added later.' }, ...SINGLE),
    'The kind of storage. It cannot be changed on a running cluster.',
    REQUIRED,
  ],
  volumes: [listOf(SINGLE_VOLUME), 'The volumes of each node, each with an `id`.', { types: ['jbod'] }],
  ...VOLUME,
});
