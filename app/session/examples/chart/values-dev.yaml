gateway:
  domain: dev.example.com
