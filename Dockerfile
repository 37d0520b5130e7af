ARG BUILD_IMAGE=rust:1.95-bookworm
ARG RUN_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked

FROM ${RUN_IMAGE}
RUN useradd --system --uid 10001 noir && install -d -o noir /data
COPY --from=build /src/target/release/noir-bot /usr/local/bin/noir-bot
USER 10001
WORKDIR /data
ENV NOIR_DATABASE=/data/noir.db
VOLUME /data
ENTRYPOINT ["noir-bot"]
