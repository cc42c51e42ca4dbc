# Pushing a tag such as v1.2.0 releases that version. docs/contributing.md has the steps before it.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+", "v[0-9]+.[0-9]+.[0-9]+-*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: Test and build (${{ matrix.kind }})
    runs-on: ubuntu-24.04
    timeout-minutes: 150
    strategy:
      matrix:
        kind: [jvm, native]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - uses: actions/setup-node@v4
        with:
          node-version: "20"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none

      - name: Set the version
        run: |
          mvn -B -ntp org.codehaus.mojo:versions-maven-plugin:2.18.0:set \
            -DnewVersion="${GITHUB_REF_NAME#v}" -DgenerateBackupPoms=false
          # The example is a build of its own, which depends on the protos' jar.
          sed -i "s|>[0-9.]*-SNAPSHOT<|>${GITHUB_REF_NAME#v}<|" examples/java/pom.xml
          sed -i "s|newTag: [0-9.]*|newTag: ${GITHUB_REF_NAME#v}|" k8s/overlays/production/kustomization.yaml

      - name: Test and pack the jars
        if: matrix.kind == 'jvm'
        run: |
          bin/test
          ASSAY_REBUILD=never bin/package target/release
          cp "proto/target/assay-proto-${GITHUB_REF_NAME#v}.jar" target/release

      - name: Build, test and pack the executables
        if: matrix.kind == 'native'
        run: |
          # An executable needs a C library as new as its builder's, and that of Mandrel's container is an old one.
          mvn -B -ntp package -DskipTests -Dnative -Dquarkus.native.container-build=true
          export ASSAY_REBUILD=never
          bin/test --native
          bin/package --native target/release

      - name: Build the images
        env:
          DOCKERFILE: ${{ matrix.kind == 'native' && 'Dockerfile.native' || 'Dockerfile' }}
          KIND: ${{ matrix.kind }}
        run: |
          images=()
          for pair in master:master-svc worker:worker-svc monitor:monitor-svc web:ui-bff; do
            images+=("assay-${pair%:*}:$KIND")
            docker build --file "$DOCKERFILE" --build-arg MODULE="${pair#*:}" --tag "${images[-1]}" .
          done
          docker save --output "target/images-$KIND.tar" "${images[@]}"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.kind }}
          path: |
            target/release
            target/images-*.tar
          if-no-files-found: error
          retention-days: 1

  # Nothing is published unless both kinds have passed, and only this job can publish.
  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true

      - name: Push the images
        if: vars.IMAGE_PREFIX != ''
        env:
          PREFIX: ${{ vars.IMAGE_PREFIX }}
          REGISTRY_USER: ${{ secrets.REGISTRY_USER }}
          REGISTRY_PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
        run: |
          docker login "${PREFIX%%/*}" --username "$REGISTRY_USER" --password-stdin <<<"$REGISTRY_PASSWORD"
          docker load --input images-jvm.tar
          docker load --input images-native.tar
          for service in master worker monitor web; do
            image=${PREFIX%/}/assay-$service:${GITHUB_REF_NAME#v}
            docker tag "assay-$service:jvm" "$image"
            docker tag "assay-$service:native" "$image-native"
            docker push "$image"
            docker push "$image-native"
          done

      - name: Publish the archives
        env:
          PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: gh release create "$GITHUB_REF_NAME" release/* --verify-tag --generate-notes --prerelease="$PRERELEASE"
