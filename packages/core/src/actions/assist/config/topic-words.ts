/** For each of a topic's keys: what it does, then Kafka's default. */
export const TOPIC_WORDS = `
cleanup.policy | What makes room: \`delete\` drops old segments, and \`compact\` keeps each key's newest record. Both may be given. | delete
compression.gzip.level | How hard gzip works, where \`compression.type\` asks for it. -1 leaves that to the library. | -1
compression.lz4.level | How hard LZ4 works, where \`compression.type\` asks for it. | 9
compression.type | How batches are stored. \`producer\` keeps them as they came; any other value can make the broker pack them again. | producer
compression.zstd.level | How hard Zstandard works, where \`compression.type\` asks for it. | 3
delete.retention.ms | How long a tombstone outlives compaction. A reader that is slower than this can miss a deletion. | 1 day
file.delete.delay.ms | The pause between giving up a segment and erasing its files. | 1 minute
flush.messages | Forces the log to disk after this many records. Replication is usually the better safeguard. | never
flush.ms | Forces the log to disk once a record has waited this long. Replication is usually the better safeguard. | never
follower.replication.throttled.replicas | The replicas whose fetching counts against the brokers' throttle, as \`partition:broker\`.
index.interval.bytes | How much of the log lies between two index entries. Less makes seeking finer and the index larger. | 4096
internal.segment.bytes | A segment size with no lower limit, meant for Kafka's own tests.
leader.replication.throttled.replicas | The replicas whose serving of followers counts against the brokers' throttle, as \`partition:broker\`.
local.retention.bytes | With tiered storage, how much of a partition also stays on the broker. -2 follows \`retention.bytes\`. | -2
local.retention.ms | With tiered storage, how long records also stay on the broker. -2 follows \`retention.ms\`. | -2
max.compaction.lag.ms | The age at which a record is due for compaction, however little else has changed. | no limit
max.message.bytes | The largest batch that is taken, measured after compression. Producers have a limit of their own. | 1048588
message.downconversion.enable | Whether very old consumers are served by rewriting records for them. | true
message.format.version | The record format on disk. It has no effect once the brokers speak protocol 3.0.
message.timestamp.after.max.ms | How far ahead of the broker's clock a record's own timestamp may be. | 1 hour from Kafka 4.0, no limit before
message.timestamp.before.max.ms | How far behind the broker's clock a record's own timestamp may be. | no limit
message.timestamp.difference.max.ms | How far a record's own timestamp may be from the broker's clock, either way. Its \`before\` and \`after\` keys replace it. | no limit
message.timestamp.type | Whose clock stamps a record: the producer's with \`CreateTime\`, the broker's with \`LogAppendTime\`. | CreateTime
min.cleanable.dirty.ratio | The share of a log that must be new before compacting it is worth the work. | 0.5
min.compaction.lag.ms | How long a record is safe from compaction. | 0
min.insync.replicas | How many replicas must be in step for a write with \`acks=all\` to be taken. One below the replicas lets a broker restart. | 1
preallocate | Whether a new segment takes its full size on disk at once. | false
remote.log.copy.disable | Stops sending segments to remote storage, while those that are there stay readable. | false
remote.log.delete.on.disable | Allows \`remote.storage.enable\` to be turned off, at the price of the remote data. | false
remote.storage.enable | Moves closed segments to the Kafka's \`tieredStorage\`. Not for compacted topics. | false
retention.bytes | The size at which a partition starts to lose its oldest segments. It counts for each partition, and -1 is no limit. | -1
retention.ms | The age at which records may be deleted, a whole segment at a time. -1 keeps them for ever. | 7 days
segment.bytes | The size at which a log starts a new file. Only closed files are compacted. | 1 GiB
segment.index.bytes | The room for a segment's index. A full index also starts a new segment. | 10 MiB
segment.jitter.ms | The most that is taken off \`segment.ms\` at random, so that partitions do not all roll at once. | 0
segment.ms | The age at which a log starts a new file, full or not. | 7 days
unclean.leader.election.enable | Lets a replica that is behind become leader when no other can. The partition comes back sooner, and loses records. | false
`;
