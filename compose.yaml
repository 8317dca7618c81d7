# Put POSTGRES_PASSWORD and MEILI_KEY (each from `openssl rand -hex 24`) in a file named .env, then:
#   docker compose up -d && docker compose logs stoa
# Any other setting in .env, such as STOA_URL or SMTP_URL, is passed on to Stoa.
services:
  stoa:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - 127.0.0.1:3000:3000
    env_file: .env
    environment:
      HOST: 0.0.0.0
      PORT: 3000
      STOA_DATA: /data
      DATABASE_URL: postgres://stoa:${POSTGRES_PASSWORD:?set it in .env}@postgres/stoa
      MEILI_URL: http://meilisearch:7700
      MEILI_KEY: ${MEILI_KEY:?set it in .env}
    volumes:
      - uploads:/data
    depends_on:
      postgres:
        condition: service_healthy
      meilisearch:
        condition: service_started

  postgres:
    # PostgreSQL with the extension that search by meaning needs.
    image: pgvector/pgvector:pg17-trixie
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: stoa
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=stoa]
      interval: 2s
      retries: 30

  meilisearch:
    image: getmeili/meilisearch:v1.5.1
    restart: unless-stopped
    environment:
      MEILI_ENV: production
      MEILI_MASTER_KEY: ${MEILI_KEY:?set it in .env}
      MEILI_NO_ANALYTICS: 'true'
    volumes:
      - meilisearch:/meili_data

volumes:
  uploads:
  postgres:
  meilisearch:
