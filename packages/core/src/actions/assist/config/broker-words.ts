/**
 * For each of a broker's keys: what it does, then Kafka's default where that is worth knowing and the same in all
 * versions. The keys that only give a topic's default are described in `topic-words.ts`.
 */
const SINGLE = `
add.partitions.to.txn.retry.backoff.max.ms | How long a broker keeps trying to add a partition to a transaction that is still ending. | 100
add.partitions.to.txn.retry.backoff.ms | The pause between tries to add a partition to a transaction that is still ending. | 20
alter.config.policy.class.name | A plugin that may veto changes to settings.
auto.create.topics.enable | Whether a client makes a topic just by naming it. With KafkaTopics, \`false\` keeps clients from getting there first. | true
auto.include.jmx.reporter | Whether metrics go to JMX without being listed in \`metric.reporters\`. | true
auto.leader.rebalance.enable | Whether partitions move back to their preferred leaders on their own. | true
background.threads | Threads for a broker's housekeeping. | 10
broker.heartbeat.interval.ms | How often a broker tells the controller that it is alive. | 2 seconds
broker.session.timeout.ms | The silence after which the controller fences a broker. | 9 seconds
client.quota.callback.class | A plugin that decides clients' quotas. \`spec.kafka.quotas\` can set up Strimzi's own.
config.providers | Names for plugins that fill in references such as \`\${name:key}\` in other values.
connection.failed.authentication.delay.ms | The pause before a connection that failed to log in is closed. | 100
connections.max.idle.ms | The silence after which a connection is closed. | 10 minutes
connections.max.reauth.ms | How long a SASL login lasts before the client must repeat it. With 0 it never has to. | 0
control.plane.listener.name | The listener on which a ZooKeeper cluster's controller reaches its brokers. Strimzi sets one up.
controlled.shutdown.enable | Whether a broker hands over its partitions before it stops. | true
controlled.shutdown.max.retries | How often a stopping broker tries to hand over its partitions. | 3
controlled.shutdown.retry.backoff.ms | The pause between a stopping broker's tries to hand over its partitions. | 5 seconds
controller.quorum.election.backoff.max.ms | The longest pause between two elections among the controllers. | 1 second
controller.quorum.election.timeout.ms | How long an election among the controllers may stay undecided. | 1 second
controller.quorum.fetch.timeout.ms | How long controllers go without their leader before they elect another. | 2 seconds
controller.socket.timeout.ms | How long a call between a controller and a broker may take. | 30 seconds
create.topic.policy.class.name | A plugin that may veto new topics.
default.replication.factor | The replicas of a topic that asks for no number. Strimzi refuses more than there are brokers. | 1
delegation.token.expiry.check.interval.ms | How often expired delegation tokens are cleared away. | 1 hour
delegation.token.expiry.time.ms | How long a delegation token lasts unless it is renewed. | 1 day
delegation.token.master.key | The old name of \`delegation.token.secret.key\`.
delegation.token.max.lifetime.ms | The age past which a delegation token cannot be renewed. | 7 days
delegation.token.secret.key | The secret that signs delegation tokens. Without one there are none.
delete.topic.enable | Whether topics can be deleted. With \`false\`, a deleted KafkaTopic leaves its topic in Kafka. | true
early.start.listeners | Listeners that open before the authorizer is ready.
eligible.leader.replicas.enable | Lets the controller remember which replicas outside the in-sync set are still safe leaders. | false
fetch.max.bytes | The most that one fetch returns, unless its first batch is larger. | 55 MiB
group.consumer.assignors | The ways to share out partitions that the brokers offer to consumer groups. The first is the usual one.
group.consumer.migration.policy | In which directions a running group may change between the classic and the consumer protocol.
group.coordinator.rebalance.protocols | The group protocols that clients may use.
group.initial.rebalance.delay.ms | How long a new classic group waits for more members before it shares out partitions. | 3 seconds
group.max.session.timeout.ms | The longest session that a member of a classic group may ask for. | 30 minutes
group.max.size | The most members that a classic group may have. | no limit
group.min.session.timeout.ms | The shortest session that a member of a classic group may ask for. | 6 seconds
group.share.assignors | The way in which partitions are shared out in share groups.
group.share.delivery.count.limit | How often a share group is offered a record before it is given up. | 5
group.share.max.groups | The most share groups that there may be. | 10
group.share.max.record.lock.duration.ms | The longest hold on a record that a share group may set. | 1 minute
group.share.max.share.sessions | The most share sessions on one broker. | 2000
group.share.min.record.lock.duration.ms | The shortest hold on a record that a share group may set. | 15 seconds
group.share.partition.max.record.locks | How many records of a partition a share group may hold at once.
group.share.record.lock.duration.ms | How long a member of a share group has a record to itself. | 30 seconds
group.streams.initial.rebalance.delay.ms | How long a new Streams group waits for more members before it shares out tasks. | 3 seconds
group.streams.max.standby.replicas | The most spare copies of a task that a Streams group may set. | 2
group.streams.num.standby.replicas | The spare copies of each task of a Streams group. | 0
initial.broker.registration.timeout.ms | How long a starting broker tries to reach the controllers before it exits. | 1 minute
inter.broker.protocol.version | The protocol among a ZooKeeper cluster's brokers. Raising it ends an upgrade, with no way back. KRaft does not use it.
kafka.metrics.polling.interval.secs | How often the plugins of \`kafka.metrics.reporters\` read the metrics. | 10
kafka.metrics.reporters | Plugins that publish the brokers' Yammer metrics.
leader.imbalance.check.interval.seconds | How often the controller looks for partitions that are off their preferred leader. | 300
leader.imbalance.per.broker.percentage | On ZooKeeper, the share of misplaced leaders that a broker may have before they are moved back. | 10
log.cleaner.backoff.ms | The compactor's rest when it has nothing to do. | 15 seconds
log.cleaner.dedupe.buffer.size | Memory in which all compactor threads together track keys. | 128 MiB
log.cleaner.enable | Whether the compactor runs. Without it, compacted topics grow for ever, Kafka's own too. | true
log.cleaner.io.buffer.load.factor | How full the compactor's table of keys may get. | 0.9
log.cleaner.io.buffer.size | Memory for the reads and writes of all compactor threads together. | 512 KiB
log.cleaner.io.max.bytes.per.second | A cap on the compactor's reads and writes together. | no limit
log.cleaner.threads | Threads that compact logs. | 1
log.flush.offset.checkpoint.interval.ms | How often a broker notes how much of each log is safely on disk. | 1 minute
log.flush.scheduler.interval.ms | How often a broker looks for logs that are due to be forced to disk. | never
log.flush.start.offset.checkpoint.interval.ms | How often a broker notes where each log begins. | 1 minute
log.retention.check.interval.ms | How often a broker looks for segments to delete. | 5 minutes
log.retention.hours | How long topics keep records, unless they or the same key in minutes or milliseconds say otherwise. | 168
log.retention.minutes | How long topics keep records. It wins over the key in hours, and loses to the one in milliseconds.
log.roll.hours | The age at which a log starts a new file, unless \`log.roll.ms\` is set. | 168
log.roll.jitter.hours | The most that is taken off that age at random, unless \`log.roll.jitter.ms\` is set. | 0
max.connection.creation.rate | New connections a second that a broker takes. | no limit
max.connections | Connections that a broker holds at once. | no limit
max.connections.per.ip | Connections that a broker holds from one address. Behind a proxy, many clients share one. | no limit
max.connections.per.ip.overrides | Exceptions to \`max.connections.per.ip\`, as \`host:count\` joined by commas.
max.incremental.fetch.session.cache.slots | How many fetchers a broker remembers, so that they need not list their partitions each time. | 1000
max.request.partition.size.limit | The most partitions that one description of topics covers. | 2000
metadata.log.max.record.bytes.between.snapshots | How much the metadata log grows before a snapshot is made. | 20 MiB
metadata.log.max.snapshot.interval.ms | The longest wait for a snapshot of changed metadata. With 0, time does not count. | 1 hour
metadata.log.segment.bytes | The size at which the metadata log starts a new file. | 1 GiB
metadata.log.segment.ms | The age at which the metadata log starts a new file. | 7 days
metadata.max.idle.interval.ms | How often an idle controller writes an empty record. With 0 it writes none. | 500
metadata.max.retention.bytes | The size past which old metadata files and snapshots go. | 100 MiB
metadata.max.retention.ms | The age past which old metadata files and snapshots go. | 7 days
metric.reporters | Plugins that publish metrics. Strimzi adds those that its own features need.
metrics.num.samples | How many samples a metric is worked out from. | 2
metrics.recording.level | How much is measured: \`INFO\`, \`DEBUG\` or \`TRACE\`. | INFO
metrics.sample.window.ms | The time that one sample of a metric covers. | 30 seconds
num.io.threads | Threads that carry out requests, disk work included. | 8
num.network.threads | Threads that move bytes to and from clients, for each listener. | 3
num.partitions | The partitions of a topic that asks for no number. | 1
num.recovery.threads.per.data.dir | Threads for each volume that load logs at the start and flush them at the end. More shorten a restart after a crash.
num.replica.alter.log.dirs.threads | Threads that move replicas between a broker's own volumes.
num.replica.fetchers | Threads that copy records from each other broker. | 1
offset.metadata.max.bytes | The longest note that a consumer may store with an offset. | 4096
offsets.commit.required.acks | The acknowledgements that an offset commit waits for. -1 is all. | -1
offsets.commit.timeout.ms | How long an offset commit waits for the replicas. | 5 seconds
offsets.retention.check.interval.ms | How often expired offsets are cleared away. | 10 minutes
offsets.retention.minutes | How long a group with no members keeps its place in its topics. | 7 days
principal.builder.class | A plugin that turns a login into the name that ACLs match.
producer.id.expiration.ms | How long a partition remembers a silent producer, to spot its repeats. | 1 day
queued.max.request.bytes | The size of waiting requests at which a broker stops reading more. -1 is no limit. | -1
queued.max.requests | The number of waiting requests at which a broker stops reading more. | 500
remote.fetch.max.wait.ms | How long a fetch waits for remote storage. | 500
remote.list.offsets.request.timeout.ms | How long a search for an offset waits for remote storage. | 30 seconds
remote.log.index.file.cache.total.size.bytes | Local disk for the indexes of remote segments. | 1 GiB
remote.log.manager.copier.thread.pool.size | Threads that send segments to remote storage.
remote.log.manager.copy.max.bytes.per.second | A broker's cap on sending to remote storage. | no limit
remote.log.manager.expiration.thread.pool.size | Threads that delete expired remote segments.
remote.log.manager.fetch.max.bytes.per.second | A broker's cap on reading from remote storage. | no limit
remote.log.manager.follower.thread.pool.size | Threads with which followers learn what is already in remote storage. | 2
remote.log.manager.task.interval.ms | How often segments are sent to remote storage, or deleted there. | 30 seconds
remote.log.manager.thread.pool.size | Threads for tiered storage's work. Later versions give each task a key of its own.
remote.log.metadata.custom.metadata.max.bytes | The most that the storage plugin may note about a segment. | 128
remote.log.metadata.manager.class.name | The plugin that tracks remote segments. \`tieredStorage\` sets it.
remote.log.metadata.manager.class.path | Where the plugin that tracks remote segments is loaded from.
remote.log.metadata.manager.impl.prefix | The start of the keys that go to the plugin that tracks remote segments. \`tieredStorage\` sets it.
remote.log.metadata.manager.listener.name | The listener that the plugin that tracks remote segments uses. \`tieredStorage\` sets it.
remote.log.reader.max.pending.tasks | How many reads of remote storage may wait before more are refused. | 100
remote.log.reader.threads | Threads that read from remote storage. | 10
remote.log.storage.manager.class.name | The plugin that stores remote segments. \`tieredStorage\` sets it.
remote.log.storage.manager.class.path | Where the plugin that stores remote segments is loaded from. \`tieredStorage\` sets it.
remote.log.storage.manager.impl.prefix | The start of the keys that go to the plugin that stores remote segments. \`tieredStorage\` sets it.
remote.log.storage.system.enable | Whether topics may use remote storage. \`tieredStorage\` sets it. | false
replica.fetch.backoff.ms | A follower's pause after a fetch fails. | 1 second
replica.fetch.max.bytes | What a follower asks of each partition in one fetch. A larger first batch still gets through. | 1 MiB
replica.fetch.min.bytes | What a follower's fetch waits for, up to \`replica.fetch.wait.max.ms\`. | 1
replica.fetch.response.max.bytes | What a follower asks of all partitions in one fetch. A larger first batch still gets through. | 10 MiB
replica.fetch.wait.max.ms | How long a follower's fetch waits for records. Keep it below \`replica.lag.time.max.ms\`. | 500
replica.high.watermark.checkpoint.interval.ms | How often a broker notes how much of each log is fully replicated. | 5 seconds
replica.lag.time.max.ms | How long a follower may stay behind before it stops counting as in sync. | 30 seconds
replica.selector.class | A plugin that picks the replica that a consumer reads, such as one in its own rack. Without it, that is the leader.
replica.socket.receive.buffer.bytes | The socket buffer of a follower's fetches. | 64 KiB
replica.socket.timeout.ms | How long a follower waits for its leader's answer. Keep it above \`replica.fetch.wait.max.ms\`. | 30 seconds
request.timeout.ms | How long a broker waits for the answer to a request of its own. | 30 seconds
reserved.broker.max.id | On ZooKeeper, the highest ID that a broker may be given by hand. | 1000
sasl.server.max.receive.size | The largest message that is taken during a SASL login. Long OAuth tokens may need more. | 512 KiB
share.coordinator.snapshot.update.records.per.snapshot | How many changes to a share group's state lie between two snapshots. | 500
share.coordinator.write.timeout.ms | How long a write of share groups' state waits for the replicas. | 5 seconds
socket.connection.setup.timeout.max.ms | The most that the wait for a new connection grows to, after failures. | 30 seconds
socket.connection.setup.timeout.ms | How long a broker first waits for a connection that it opens. | 10 seconds
socket.listen.backlog.size | Connections that may wait to be accepted. | 50
socket.receive.buffer.bytes | The buffer for what each connection receives. -1 leaves it to the system. | 100 KiB
socket.request.max.bytes | The largest request that a broker reads. | 100 MiB
socket.send.buffer.bytes | The buffer for what each connection sends. -1 leaves it to the system. | 100 KiB
ssl.cipher.suites | The ciphers that TLS listeners offer. Strimzi's own connections must still find one.
ssl.enabled.protocols | The TLS versions that listeners offer, such as \`TLSv1.2,TLSv1.3\`.
ssl.protocol | The TLS version that the brokers' TLS context is made for.
ssl.secure.random.implementation | The Java source of random numbers for TLS.
telemetry.max.bytes | The largest report of metrics that a client may push. | 1 MiB
transaction.abort.timed.out.transaction.cleanup.interval.ms | How often transactions that ran out of time are rolled back. | 10 seconds
transaction.max.timeout.ms | The longest transaction that a producer may ask for. | 15 minutes
transaction.partition.verification.enable | Whether a transactional write is first checked against its transaction, so that none is left hanging. | true
transaction.remove.expired.transaction.cleanup.interval.ms | How often expired transactional IDs are cleared away. | 1 hour
transaction.two.phase.commit.enable | Whether an outside coordinator may decide how a transaction ends. | false
transactional.id.expiration.ms | How long an unused transactional ID is remembered. | 7 days
zookeeper.connection.timeout.ms | How long a broker tries to reach ZooKeeper. Without it, the session timeout counts.
zookeeper.max.in.flight.requests | How many of a broker's requests to ZooKeeper may be unanswered at once. | 10
zookeeper.session.timeout.ms | The silence after which ZooKeeper takes a broker for dead. | 18 seconds
`;

/** Keys that differ only in what they are about: the start of each with its subject, and the rows for any of them. */
const FAMILIES: readonly (readonly [Readonly<Record<string, string>>, (start: string, subject: string) => string])[] = [
  [
    {
      'group.consumer': 'a group on the consumer protocol',
      'group.share': 'a share group',
      'group.streams': 'a Streams group',
    },
    (start, group) => `
${start}.heartbeat.interval.ms | How often members of ${group} report in. | 5 seconds
${start}.min.heartbeat.interval.ms | The shortest time between heartbeats that ${group} may set. | 5 seconds
${start}.max.heartbeat.interval.ms | The longest time between heartbeats that ${group} may set. | 15 seconds
${start}.session.timeout.ms | The silence after which a member of ${group} is dropped. | 45 seconds
${start}.min.session.timeout.ms | The shortest session that ${group} may set. | 45 seconds
${start}.max.session.timeout.ms | The longest session that ${group} may set. | 1 minute
${start}.max.size | The most members that ${group} may have.`,
  ],
  [
    {
      'offsets.topic': 'consumer offsets',
      'transaction.state.log': 'transactions',
      'share.coordinator.state.topic': 'share groups',
    },
    (start, held) => `
${start}.replication.factor | The replicas of Kafka's own topic for ${held}. It is not made until there are that many brokers. | 3
${start}.min.isr | The \`min.insync.replicas\` of Kafka's own topic for ${held}. | 2
${start}.num.partitions | The partitions of Kafka's own topic for ${held}. Leave it alone once that exists. | 50
${start}.segment.bytes | The file size of Kafka's own topic for ${held}. Small files are compacted sooner. | 100 MiB
${start}.compression.codec | The compression of Kafka's own topic for ${held}, by number. 0 is none. | 0`,
  ],
  [
    { offsets: 'consumer offsets', 'transaction.state.log': 'transactions', 'share.coordinator': 'share groups' },
    (start, held) => `
${start}.load.buffer.size | How much is read at a time when a broker takes over the state of ${held}. | 5 MiB`,
  ],
  [
    { 'group.coordinator': 'consumer groups', 'share.coordinator': 'share groups' },
    (start, held) => `
${start}.append.linger.ms | How long changes to the state of ${held} are gathered before they are written.
${start}.threads | Threads that keep the state of ${held}.`,
  ],
  [
    {
      quota: 'client quotas',
      'replication.quota': 'the replication throttle',
      'alter.log.dirs.replication.quota': 'the throttle on moves between volumes',
      'remote.log.manager.copy.quota': 'the cap on sending to remote storage',
      'remote.log.manager.fetch.quota': 'the cap on reading from remote storage',
    },
    (start, quota) => `
${start}.window.num | How many samples a rate is averaged over, for ${quota}. | 11
${start}.window.size.seconds | The time that one sample covers, for ${quota}. | 1`,
  ],
  [
    {
      'delete.records': 'deletions of records',
      fetch: 'fetches',
      producer: 'writes',
      'share.fetch': 'fetches of share groups',
    },
    (start, waiting) => `
${start}.purgatory.purge.interval.requests | After how many requests the list of waiting ${waiting} is cleared of finished ones.`,
  ],
];

export const BROKER_WORDS = FAMILIES.reduce(
  (text, [members, rows]) =>
    text +
    Object.entries(members)
      .map(([start, subject]) => rows(start, subject))
      .join(''),
  SINGLE,
);
