name: Grade a class

on:
  workflow_dispatch:
    inputs:
      assignment:
        description: The assignment's id
        required: true
      submissions:
        description: The download, as a folder or zip in this branch
        required: true
      roster:
        description: The roster, a CSV file in this branch
      policy:
        description: The deadline and penalties, a JSON file in this branch
      times:
        description: Hand-in times, a CSV file in this branch
      sandbox:
        description: Whether to refuse to grade where bubblewrap does not work
        type: choice
        options: [required, auto]
        default: required

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - name: Refuse to put grades in a public repository
        if: ${{ !github.event.repository.private }}
        run: |
          echo "::error::Anyone could read the grades here. Make the repository private."
          exit 1
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - name: Install the sandbox
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
          sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      - name: Grade one shard
        env:
          ASSIGNMENT: ${{ inputs.assignment }}
          SUBMISSIONS: ${{ inputs.submissions }}
          ROSTER: ${{ inputs.roster }}
          POLICY: ${{ inputs.policy }}
          TIMES: ${{ inputs.times }}
          SANDBOX: ${{ inputs.sandbox }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: >
          npx --no-install shipshape batch "$SUBMISSIONS" --assignment "$ASSIGNMENT" --shard "$SHARD" --out out/shard
          ${ROSTER:+--roster "$ROSTER"} ${POLICY:+--policy "$POLICY"} ${TIMES:+--times "$TIMES"}
          ${SANDBOX:+--sandbox "$SANDBOX"}
      # When the grader fails for one student, the others' results are still complete.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: out/shard
          include-hidden-files: true
          retention-days: 1

  merge:
    needs: grade
    if: ${{ !cancelled() && github.event.repository.private }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          path: out/shards
      - run: npx --no-install shipshape merge out/shards/* --out out/grades
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: grades
          path: out/grades
          include-hidden-files: true
          retention-days: 14
