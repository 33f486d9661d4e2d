# A merge patch would replace the whole list of
# listeners, so its fields take a JSON patch. The test
# stops the build if the base is ever reordered.
- op: test
  path: /spec/kafka/listeners/0/name
  value: gateway
- op: replace
  path: /spec/kafka/listeners/0/configuration/advertisedHostTemplate
  value: events-{nodeId}.kafka.example.com
- op: replace
  path: /spec/kafka/listeners/0/configuration/bootstrap/alternativeNames
  value: [events.kafka.example.com]
