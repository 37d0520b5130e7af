# Both bases have to be the same release of Debian, since the program links to its C library.
ARG BUILD_IMAGE=rust:1.95-bookworm
ARG RUN_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked

FROM ${RUN_IMAGE}
# The fonts draw other scripts and emoji in pictures. Debian drops old versions, so a pin would break the build.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-symbola fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin noir \
    && install -d -o noir -g noir /data
COPY --from=build /src/target/release/noir-bot /usr/local/bin/noir-bot
USER 10001:10001
WORKDIR /data
ENV NOIR_DATABASE=/data/noir.db
VOLUME /data
ENTRYPOINT ["noir-bot"]
