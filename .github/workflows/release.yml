name: Release
on:
  push:
    tags: ["*"]
permissions:
  contents: write
jobs:
  release:
    # On ARM the installer needs no emulator.
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: sudo apt-get update && sudo apt-get install --yes arch-test e2fsprogs fdisk mtools xz-utils
      - name: Fetch Raspberry Pi OS Lite
        working-directory: ${{ runner.temp }}
        run: |
          url=$(curl -fsSIL -o /dev/null -w '%{url_effective}' https://downloads.raspberrypi.com/raspios_lite_arm64_latest)
          curl -fsSL --remote-name-all "$url" "$url.sha256"
          sha256sum --check ./*.sha256
      - run: make card BASE="$(echo "$RUNNER_TEMP"/*.img.xz)"
      - run: pipx run build --wheel
      - run: zip --junk-paths dist/towerkeeper-stl.zip hw/stl/*.stl
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md and docs/card.md." dist/*
        env:
          GH_TOKEN: ${{ github.token }}
