apiVersion: v2
name: events
version: 1.0.0
