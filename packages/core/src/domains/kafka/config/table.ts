/**
 * Kafka's own keys, grouped by what they take: a type, then a range or the allowed values. `key>3.7` is there from
 * Kafka 3.7, and `key<3.9` up to 3.9. A key whose values changed stands once for each span of versions.
 * Left out are the keys that every Strimzi release drops, and a broker's internal ones, which the operator does not check.
 */
export type KeyTable = Readonly<Record<string, string>>;

/** The last version whose definitions were read. Later ones are taken to keep them, but for the limits of share groups. */
export const LAST_READ = '4.2';

export const BROKER_TABLE: KeyTable = {
  boolean: `auto.create.topics.enable auto.include.jmx.reporter<3.9 auto.leader.rebalance.enable
    controlled.shutdown.enable delete.topic.enable eligible.leader.replicas.enable>3.7<3.9
    log.cleaner.enable log.message.downconversion.enable<3.9 log.preallocate
    remote.log.storage.system.enable>3.6 transaction.partition.verification.enable>3.6
    transaction.two.phase.commit.enable>4.1 unclean.leader.election.enable`,
  double: `log.cleaner.io.buffer.load.factor log.cleaner.io.max.bytes.per.second`,
  'double 0..1': 'log.cleaner.min.cleanable.ratio',
  int: `broker.heartbeat.interval.ms broker.session.timeout.ms controlled.shutdown.max.retries<3.9
    controller.quorum.election.backoff.max.ms<4.0 controller.quorum.election.timeout.ms<4.0
    controller.quorum.fetch.timeout.ms<4.0 controller.socket.timeout.ms default.replication.factor
    delete.records.purgatory.purge.interval.requests fetch.purgatory.purge.interval.requests
    group.initial.rebalance.delay.ms group.max.session.timeout.ms group.min.session.timeout.ms
    initial.broker.registration.timeout.ms leader.imbalance.per.broker.percentage<3.9
    log.retention.hours log.retention.minutes num.replica.alter.log.dirs.threads
    num.replica.fetchers<4.1 offset.metadata.max.bytes offsets.topic.compression.codec
    producer.purgatory.purge.interval.requests remote.log.manager.copier.thread.pool.size>3.9<3.9
    remote.log.manager.expiration.thread.pool.size>3.9<3.9 replica.fetch.min.bytes
    replica.fetch.wait.max.ms replica.socket.receive.buffer.bytes replica.socket.timeout.ms
    request.timeout.ms sasl.server.max.receive.size
    share.coordinator.state.topic.compression.codec>4.0
    share.fetch.purgatory.purge.interval.requests>4.0 socket.receive.buffer.bytes
    socket.send.buffer.bytes zookeeper.connection.timeout.ms<3.9 zookeeper.session.timeout.ms<3.9`,
  'int -1..': `group.coordinator.append.linger.ms>4.2 share.coordinator.append.linger.ms>4.2`,
  'int -131072..22': 'compression.zstd.level>3.8',
  'int -1|1|2|3|4|5|6|7|8|9': 'compression.gzip.level>3.8',
  'int 0..': `add.partitions.to.txn.retry.backoff.max.ms>4.0 connection.failed.authentication.delay.ms
    controller.quorum.election.backoff.max.ms>4.1 controller.quorum.election.timeout.ms>4.1
    controller.quorum.fetch.timeout.ms>4.1 group.coordinator.append.linger.ms>3.8<4.1
    group.streams.initial.rebalance.delay.ms>4.2 group.streams.max.standby.replicas>4.1
    group.streams.num.standby.replicas>4.1 log.cleaner.io.buffer.size log.cleaner.threads
    log.flush.offset.checkpoint.interval.ms log.flush.start.offset.checkpoint.interval.ms
    log.index.interval.bytes log.roll.jitter.hours max.connection.creation.rate max.connections
    max.connections.per.ip max.incremental.fetch.session.cache.slots message.max.bytes
    metadata.max.idle.interval.ms remote.log.metadata.custom.metadata.max.bytes>3.6
    replica.fetch.backoff.ms replica.fetch.max.bytes replica.fetch.response.max.bytes
    reserved.broker.max.id<3.9 share.coordinator.append.linger.ms>4.0<4.1
    share.coordinator.snapshot.update.records.per.snapshot>4.0`,
  'int 1..': `add.partitions.to.txn.retry.backoff.ms>4.0 alter.log.dirs.replication.quota.window.num
    alter.log.dirs.replication.quota.window.size.seconds background.threads
    group.consumer.heartbeat.interval.ms>3.7 group.consumer.max.heartbeat.interval.ms>3.7
    group.consumer.max.session.timeout.ms>3.7 group.consumer.max.size>3.7
    group.consumer.min.heartbeat.interval.ms>3.7 group.consumer.min.session.timeout.ms>3.7
    group.consumer.session.timeout.ms>3.7 group.coordinator.threads>3.7 group.max.size
    group.share.delivery.count.limit>4.3 group.share.heartbeat.interval.ms>3.9
    group.share.max.heartbeat.interval.ms>3.9 group.share.max.record.lock.duration.ms>4.3
    group.share.max.session.timeout.ms>3.9 group.share.max.share.sessions>4.1
    group.share.max.size>4.3 group.share.min.heartbeat.interval.ms>3.9
    group.share.min.record.lock.duration.ms>4.3 group.share.min.session.timeout.ms>3.9
    group.share.partition.max.record.locks>4.3 group.share.record.lock.duration.ms>4.3
    group.share.session.timeout.ms>3.9 group.streams.heartbeat.interval.ms>4.1
    group.streams.max.heartbeat.interval.ms>4.1 group.streams.max.session.timeout.ms>4.1
    group.streams.max.size>4.1 group.streams.min.heartbeat.interval.ms>4.1
    group.streams.min.session.timeout.ms>4.1 group.streams.session.timeout.ms>4.1
    kafka.metrics.polling.interval.secs log.roll.hours max.request.partition.size.limit>3.8
    metrics.num.samples min.insync.replicas num.io.threads num.network.threads num.partitions
    num.recovery.threads.per.data.dir num.replica.fetchers>4.2 offsets.commit.timeout.ms
    offsets.load.buffer.size offsets.retention.minutes offsets.topic.num.partitions
    offsets.topic.segment.bytes producer.id.expiration.ms queued.max.requests quota.window.num
    quota.window.size.seconds remote.fetch.max.wait.ms>3.8
    remote.log.manager.copier.thread.pool.size>4.0 remote.log.manager.copy.quota.window.num>3.8
    remote.log.manager.copy.quota.window.size.seconds>3.8
    remote.log.manager.expiration.thread.pool.size>4.0 remote.log.manager.fetch.quota.window.num>3.8
    remote.log.manager.fetch.quota.window.size.seconds>3.8
    remote.log.manager.follower.thread.pool.size>4.2 remote.log.manager.thread.pool.size>3.6
    remote.log.reader.max.pending.tasks>3.6 remote.log.reader.threads>3.6
    replication.quota.window.num replication.quota.window.size.seconds
    share.coordinator.load.buffer.size>4.0 share.coordinator.state.topic.num.partitions>4.0
    share.coordinator.state.topic.segment.bytes>4.0 share.coordinator.threads>4.0
    share.coordinator.write.timeout.ms>4.0 socket.listen.backlog.size socket.request.max.bytes
    telemetry.max.bytes>3.7 transaction.abort.timed.out.transaction.cleanup.interval.ms
    transaction.max.timeout.ms transaction.remove.expired.transaction.cleanup.interval.ms
    transaction.state.log.load.buffer.size transaction.state.log.min.isr
    transaction.state.log.num.partitions transaction.state.log.segment.bytes
    transactional.id.expiration.ms zookeeper.max.in.flight.requests<3.9`,
  'int 1..1000': 'group.share.max.size>4.0<4.2',
  'int 1..17': 'compression.lz4.level>3.8',
  'int 100..10000': 'group.share.partition.max.record.locks>3.9<4.2',
  'int 1000..30000': 'group.share.min.record.lock.duration.ms>3.9<4.2',
  'int 1000..3600000': 'group.share.record.lock.duration.ms>4.0<4.2',
  'int 1000..60000': 'group.share.record.lock.duration.ms>3.9<3.9',
  'int 1024..': 'fetch.max.bytes',
  'int 1048576..': 'log.segment.bytes>4.0',
  'int 12..': 'metadata.log.segment.bytes<4.0',
  'int 14..': 'log.segment.bytes<3.9',
  'int 2..10': 'group.share.delivery.count.limit>3.9<4.2',
  'int 30000..3600000': 'group.share.max.record.lock.duration.ms>3.9<4.2',
  'int 4..': 'log.index.size.max.bytes',
  'int 8388608..': 'metadata.log.segment.bytes>4.1',
  list: `config.providers>4.2 early.start.listeners>4.2 group.consumer.assignors>3.7
    group.share.assignors>4.1 kafka.metrics.reporters metric.reporters ssl.cipher.suites
    ssl.enabled.protocols`,
  'list compact|delete': 'log.cleanup.policy',
  'list consumer|classic': 'group.coordinator.rebalance.protocols>3.7<3.8',
  'list consumer|classic|share': 'group.coordinator.rebalance.protocols>3.9<4.0',
  'list consumer|classic|share|streams': 'group.coordinator.rebalance.protocols>4.1',
  long: `connections.max.idle.ms connections.max.reauth.ms controlled.shutdown.retry.backoff.ms<3.9
    log.cleaner.dedupe.buffer.size log.flush.interval.ms log.flush.scheduler.interval.ms
    log.retention.bytes log.retention.ms log.roll.jitter.ms log.roll.ms metadata.log.segment.ms
    metadata.max.retention.bytes metadata.max.retention.ms queued.max.request.bytes
    replica.high.watermark.checkpoint.interval.ms replica.lag.time.max.ms
    socket.connection.setup.timeout.max.ms socket.connection.setup.timeout.ms`,
  'long -2..': 'log.local.retention.bytes>3.6 log.local.retention.ms>3.6',
  'long 0..': `log.cleaner.backoff.ms log.cleaner.delete.retention.ms log.cleaner.min.compaction.lag.ms
    log.message.timestamp.after.max.ms>3.6 log.message.timestamp.before.max.ms>3.6
    log.message.timestamp.difference.max.ms<3.9 log.segment.delete.delay.ms
    metadata.log.max.snapshot.interval.ms`,
  'long 1..': `delegation.token.expiry.check.interval.ms delegation.token.expiry.time.ms
    delegation.token.max.lifetime.ms leader.imbalance.check.interval.seconds
    log.cleaner.max.compaction.lag.ms log.flush.interval.messages log.retention.check.interval.ms
    metadata.log.max.record.bytes.between.snapshots metrics.sample.window.ms
    offsets.retention.check.interval.ms remote.list.offsets.request.timeout.ms>4.0
    remote.log.index.file.cache.total.size.bytes>3.7
    remote.log.manager.copy.max.bytes.per.second>3.8
    remote.log.manager.fetch.max.bytes.per.second>3.8 remote.log.manager.task.interval.ms>3.6`,
  name: `remote.log.metadata.manager.class.name>3.6 remote.log.metadata.manager.impl.prefix>3.6
    remote.log.metadata.manager.listener.name>3.6 remote.log.storage.manager.class.name>3.6
    remote.log.storage.manager.impl.prefix>3.6`,
  short: 'offsets.commit.required.acks<3.9',
  'short 1..': `offsets.topic.replication.factor share.coordinator.state.topic.min.isr>4.0
    share.coordinator.state.topic.replication.factor>4.0 transaction.state.log.replication.factor`,
  'short 1..100': 'group.share.max.groups>3.9<4.0',
  'short 10..1000': 'group.share.max.size>3.9<3.9',
  string: `alter.config.policy.class.name client.quota.callback.class config.providers<4.1
    control.plane.listener.name<3.9 create.topic.policy.class.name delegation.token.master.key<3.9
    delegation.token.secret.key early.start.listeners<4.1 max.connections.per.ip.overrides
    metrics.recording.level principal.builder.class remote.log.metadata.manager.class.path>3.6
    remote.log.storage.manager.class.path>3.6 replica.selector.class ssl.protocol
    ssl.secure.random.implementation`,
  'string CreateTime|LogAppendTime': 'log.message.timestamp.type',
  'string uncompressed|zstd|lz4|snappy|gzip|producer': 'compression.type',
  version: `inter.broker.protocol.version<3.9 log.message.format.version<3.9`,
  'word bidirectional|upgrade|downgrade|disabled': 'group.consumer.migration.policy>3.8',
};

export const TOPIC_TABLE: KeyTable = {
  boolean: `message.downconversion.enable<3.9 preallocate remote.log.copy.disable>3.9
    remote.log.delete.on.disable>3.9 remote.storage.enable unclean.leader.election.enable`,
  'double 0..1': 'min.cleanable.dirty.ratio',
  int: 'internal.segment.bytes>4.1',
  'int -131072..22': 'compression.zstd.level>3.8',
  'int -1|1|2|3|4|5|6|7|8|9': 'compression.gzip.level>3.8',
  'int 0..': 'index.interval.bytes max.message.bytes',
  'int 1..': 'min.insync.replicas',
  'int 1..17': 'compression.lz4.level>3.8',
  'int 1048576..': 'segment.bytes>4.1',
  'int 14..': 'segment.bytes<4.0',
  'int 4..': 'segment.index.bytes',
  'list compact|delete': 'cleanup.policy',
  long: 'retention.bytes',
  'long -1..': 'retention.ms',
  'long -2..': 'local.retention.bytes local.retention.ms',
  'long 0..': `delete.retention.ms file.delete.delay.ms flush.ms message.timestamp.after.max.ms>3.6
    message.timestamp.before.max.ms>3.6 message.timestamp.difference.max.ms<3.9
    min.compaction.lag.ms segment.jitter.ms`,
  'long 1..': 'flush.messages max.compaction.lag.ms segment.ms',
  replicas: `follower.replication.throttled.replicas leader.replication.throttled.replicas`,
  'string CreateTime|LogAppendTime': 'message.timestamp.type',
  'string uncompressed|zstd|lz4|snappy|gzip|producer': 'compression.type',
  version: 'message.format.version<3.9',
};
