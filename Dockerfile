FROM denoland/deno:bin-2.9.6 AS deno

FROM debian:bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates git \
  && rm -rf /var/lib/apt/lists/* \
  && useradd --create-home voyager
COPY --from=deno /deno /usr/local/bin/deno
COPY . /opt/voyager

USER voyager
# DENO_DIR is named so that a run under another --user, whose home differs, finds the dependencies.
ENV PATH=/home/voyager/.deno/bin:$PATH DENO_DIR=/home/voyager/.cache/deno
WORKDIR /opt/voyager
RUN deno install --frozen && deno task install

WORKDIR /repo
ENTRYPOINT ["voyager-agent"]
CMD ["--help"]
