# See docs/deploying.md. POSTGRES_PASSWORD has no default: set it in docker/.env.
name: planlift

x-password: &password ${POSTGRES_PASSWORD:?choose a database password and put it in docker/.env}

x-service: &service
  restart: unless-stopped
  security_opt: [no-new-privileges:true]
  # Docker's default keeps every line for ever.
  logging: { driver: local }

x-application: &application
  <<: *service
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  cap_drop: [ALL]
  environment:
    # The password stays out of the URL, so it may hold any character.
    DATABASE_URL: postgis://planlift@database/planlift
    PGPASSWORD: *password
    VALKEY_URL: redis://valkey:6379
    PLANLIFT_URL: ${PLANLIFT_URL:-http://127.0.0.1:${PLANLIFT_PORT:-8000}}
    PLANLIFT_BASE_MAP_CREDIT: ${PLANLIFT_BASE_MAP_CREDIT:-}
    PLANLIFT_BASE_MAP_URL: ${PLANLIFT_BASE_MAP_URL:-}
    PLANLIFT_LOG_FORMAT: ${PLANLIFT_LOG_FORMAT:-json}
    PLANLIFT_LOG_LEVEL: ${PLANLIFT_LOG_LEVEL:-info}
    PLANLIFT_PATIENCE: ${PLANLIFT_PATIENCE:-}
    PLANLIFT_PROXIES: ${PLANLIFT_PROXIES:-}
    PLANLIFT_S3_ACCESS_KEY: ${PLANLIFT_S3_ACCESS_KEY:-}
    PLANLIFT_S3_REGION: ${PLANLIFT_S3_REGION:-}
    PLANLIFT_S3_SECRET_KEY: ${PLANLIFT_S3_SECRET_KEY:-}
    PLANLIFT_S3_URL: ${PLANLIFT_S3_URL:-}
    PLANLIFT_SECRET_KEY: ${PLANLIFT_SECRET_KEY:-}
    PLANLIFT_SIGN_UP: ${PLANLIFT_SIGN_UP:-}
    PLANLIFT_TRITON_URL: ${PLANLIFT_TRITON_URL:-}
    PLANLIFT_WEB_PROCESSES: ${PLANLIFT_WEB_PROCESSES:-2}
  volumes:
    - data:/data
  networks: [default, storage]

services:
  web:
    <<: *application
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    ports:
      - 127.0.0.1:${PLANLIFT_PORT:-8000}:8000
    depends_on:
      database: { condition: service_healthy }
      valkey: { condition: service_healthy }
    healthcheck:
      # Not urllib, which would go through any proxy that Docker is set to hand to its containers.
      test:
        - CMD
        - python
        - -c
        - >-
          import http.client; c = http.client.HTTPConnection('127.0.0.1', 8000);
          c.request('GET', '/readyz'); exit(c.getresponse().status != 200)
      interval: 10s
      start_period: 2m

  worker:
    <<: *application
    command: [worker, --alive-file, /tmp/alive]
    deploy:
      replicas: ${PLANLIFT_WORKERS:-1}
    # Niceness counts only inside a container. This lets pages come first between them.
    cpu_shares: 256
    depends_on:
      database: { condition: service_healthy }
      valkey: { condition: service_healthy }
      triton: { condition: service_healthy, required: false }
    healthcheck:
      test: [CMD-SHELL, find /tmp/alive -mmin -1 | grep -q .]
      interval: 10s
      start_period: 2m

  database:
    <<: *service
    image: postgis/postgis:18-3.6
    # A failed statement, and the details of an error, quote people's data.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse, -c, max_connections=200]
    shm_size: 256mb
    environment:
      POSTGRES_USER: planlift
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql
    networks: [storage]
    healthcheck:
      # Over TCP, because the temporary server that sets up a new database answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=planlift]
      interval: 5s
      start_period: 1m

  valkey:
    <<: *service
    image: valkey/valkey:9
    command: [valkey-server, --save, ""]
    networks: [storage]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 5s

  # The workers use it once PLANLIFT_TRITON_URL is triton:8001.
  triton:
    <<: *service
    profiles: [gpu]
    image: nvcr.io/nvidia/tritonserver:25.08-py3
    command: [tritonserver, --model-repository=/models, --allow-metrics=false]
    environment:
      ORT_DISABLE_TELEMETRY: "1"
    volumes:
      - ../inference/repository:/models:ro
    networks: [storage]
    deploy:
      resources:
        reservations:
          devices:
            - { driver: nvidia, count: 1, capabilities: [gpu] }
    healthcheck:
      test: [CMD, curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:8000/v2/health/ready"]
      interval: 10s
      start_period: 2m

networks:
  # What is on this network alone has no way out of the machine.
  storage: { internal: true }

volumes:
  data:
  database:
