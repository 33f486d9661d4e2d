name: tracer:v3
containers:
  - name: tracer
    image: registry.example.com/tracer:3.0.2
