# Builds the packages for a tag, tries them where there is no compiler, and drafts a release.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    # Debian has the libclc that the packages carry for AMD, and is what the .deb is for.
    container: buildpack-deps:bookworm-scm
    steps:
      - uses: actions/checkout@v4
      - name: Test, and build the .deb
        run: utils/test.sh && utils/build.sh package && install -D -t dist build/*.deb
      - name: Build the wheel and the tarball
        run: utils/package/portable.sh dist
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: dist
      - name: Try them on glibc 2.28
        run: docker run --rm -v "$PWD:/src:ro" python:3.9-slim-buster /src/utils/package/try.sh /src/dist
      - if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
