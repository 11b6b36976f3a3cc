FROM debian:trixie-slim AS system
# Git brings servers and a Perl library that nothing here uses, and every job would download.
# Stripping setuid bits leaves the repository's code no way back to root.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates git libstdc++6 make passwd python-is-python3 python3 python3-venv tini util-linux \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt /var/cache/debconf/*-old /usr/share/doc /usr/share/locale /usr/share/man \
    && rm -rf /usr/share/perl /usr/lib/*/perl /usr/lib/*/libperl.* /usr/bin/git-shell /usr/bin/scalar \
    && (cd /usr/lib/git-core && rm -f git-daemon git-http-* git-imap-send git-shell scalar) \
    && find / -xdev -type f -perm /6000 -exec chmod ug-s {} + \
    && useradd --system --user-group --no-create-home --shell /usr/sbin/nologin qflow

FROM system AS installer
ENV PATH=/installer/bin:$PATH UV_LINK_MODE=copy
COPY requirements/uv.txt /installer/
RUN python -m venv /installer && pip install --require-hashes -r /installer/uv.txt

# Debian's own Node is past its end of life. Its libstdc++ serves this one, at a tenth of the size.
FROM installer AS node
COPY qflow/workspace/toolchains/conda.py qflow/workspace/toolchains/requirements.txt /installer/
RUN uv pip install --require-hashes --target /installer/rattler -r /installer/requirements.txt \
    && python -I /installer/conda.py /installer/rattler /opt/node nodejs==24.16.0 \
    && rm -rf /opt/node/conda-meta /opt/node/include /opt/node/share /opt/node/lib/libstdc++* \
    && find /opt/node/bin -type f ! -name node -delete \
    && /opt/node/bin/node --version \
    && mkdir /links \
    && ln -s /opt/node/bin/node /opt/node/bin/npm /opt/node/bin/npx /opt/node/bin/corepack /links \
    && for tool in pnpm pnpx yarn yarnpkg; do ln -s "/opt/node/lib/node_modules/corepack/dist/$tool.js" "/links/$tool"; done \
    && cp /installer/bin/uv /installer/bin/uvx /links

# qflow's environment is not on PATH, so a repository's `python` and `pip` never reach it.
FROM installer AS libraries
COPY requirements/image.txt /installer/
RUN /usr/bin/python -m venv --without-pip /opt/qflow \
    && uv pip install --python /opt/qflow --compile-bytecode --no-deps --require-hashes -r /installer/image.txt \
    && find /opt/qflow -type d -name tests -prune -exec rm -r {} + \
    && echo /opt/qflow/app > "$(echo /opt/qflow/lib/python3*/site-packages)/qflow.pth"

FROM system
COPY --from=node /opt/node /opt/node
COPY --from=node /links /usr/local/bin
COPY --from=libraries /opt/qflow /opt/qflow
COPY entrypoint.py /opt/qflow/app/
COPY qflow /opt/qflow/app/qflow
COPY workflows-examples /opt/qflow/app/workflows-examples
RUN python -m compileall -q /opt/qflow/app && chmod -R a+rX /opt/qflow/app
ENV QFLOW_CONTAINER=1 LANG=C.UTF-8 \
    COREPACK_DEFAULT_TO_LATEST=0 COREPACK_ENABLE_AUTO_PIN=0 COREPACK_ENABLE_DOWNLOAD_PROMPT=0 \
    NPM_CONFIG_UPDATE_NOTIFIER=false
# No shell, which would drop inputs such as INPUT_GITHUB-TOKEN; `-I` keeps the repository's files out of our imports.
ENTRYPOINT ["/usr/bin/tini", "-s", "--", "/opt/qflow/bin/python", "-I", "/opt/qflow/app/entrypoint.py"]
