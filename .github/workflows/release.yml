# Releases the version in qflow/__init__.py. See docs/releasing.md.
name: Release

on: workflow_dispatch

permissions: {}

concurrency: release

jobs:
  check:
    uses: ./.github/workflows/ci.yml
    permissions:
      contents: read
      pull-requests: read # a called workflow may not ask for more than it is given

  image:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      packages: write # push the image
      id-token: write # sign its provenance
      attestations: write # store the signature
      artifact-metadata: write # record where the image is stored
    outputs:
      reference: ${{ steps.name.outputs.image }}@${{ steps.build.outputs.digest }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0 # for the tags
          persist-credentials: false
      - id: name
        run: |
          version=$(scripts/release version)
          printf 'image=ghcr.io/%s\nversion=%s\n' "${GITHUB_REPOSITORY,,}" "$version" >> "$GITHUB_OUTPUT"
      - uses: docker/setup-qemu-action@96fe6ef7f33517b61c61be40b68a1882f3264fb8 # v4.2.0
      - uses: docker/setup-buildx-action@bb05f3f5519dd87d3ba754cc423b652a5edd6d2c # v4.2.0
        with:
          cache-binary: false
      - uses: docker/login-action@dbcb813823bdd20940b903addbd779551569679f # v4.6.0
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - id: build
        uses: docker/build-push-action@53b7df96c91f9c12dcc8a07bcb9ccacbed38856a # v7.3.0
        with:
          context: .
          platforms: linux/amd64,linux/arm64
          push: true
          provenance: mode=max
          sbom: true
          tags: ${{ steps.name.outputs.image }}:${{ steps.name.outputs.version }}
          labels: |
            org.opencontainers.image.source=${{ github.server_url }}/${{ github.repository }}
            org.opencontainers.image.revision=${{ github.sha }}
            org.opencontainers.image.version=${{ steps.name.outputs.version }}
      - uses: actions/attest@f7c74d28b9d84cb8768d0b8ca14a4bac6ef463e6 # v4.2.0
        # A private repository can attest only on Enterprise Cloud.
        continue-on-error: ${{ github.event.repository.private }}
        with:
          subject-name: ${{ steps.name.outputs.image }}
          subject-digest: ${{ steps.build.outputs.digest }}
          push-to-registry: true
          create-storage-record: ${{ github.event.repository.owner.type == 'Organization' }}

  # With no login, as users' runners pull it: a new package is private until someone makes it public.
  pull:
    needs: image
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 10
    steps:
      - run: docker run --rm --entrypoint /opt/qflow/bin/python "$IMAGE" -I -m qflow --version
        env:
          IMAGE: ${{ needs.image.outputs.reference }}

  tag:
    needs: [image, pull]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write # push the tags and create the release
    env:
      GH_TOKEN: ${{ github.token }}
      IMAGE: ${{ needs.image.outputs.reference }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: |
          version=$(scripts/release version)
          gh auth setup-git
          scripts/release tag "$IMAGE"
          gh release create "v$version" --verify-tag --generate-notes
