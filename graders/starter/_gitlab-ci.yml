# Verifies the course on each push. To grade a class, run a pipeline with the variables
# ASSIGNMENT (its id) and SUBMISSIONS (a folder or zip in the branch), and if you like ROSTER and POLICY.
default:
  image: node:22
  before_script:
    - npm ci

verify:
  script:
    - npx --no-install shipshape verify

grade:
  rules:
    - if: $SUBMISSIONS && $CI_PROJECT_VISIBILITY == "private"
  parallel: 4
  # Exit code 3: the grader failed for one student, and the others' results are complete.
  allow_failure:
    exit_codes: 3
  script:
    - >
      npx --no-install shipshape batch "$SUBMISSIONS" --assignment "$ASSIGNMENT"
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "out/shards/$CI_NODE_INDEX"
      ${ROSTER:+--roster "$ROSTER"} ${POLICY:+--policy "$POLICY"}
  artifacts:
    when: always
    paths: [out/shards]
    expire_in: 1 day

merge:
  rules:
    - if: $SUBMISSIONS && $CI_PROJECT_VISIBILITY == "private"
  needs: [grade]
  script:
    - npx --no-install shipshape merge out/shards/* --out out/grades
  artifacts:
    when: always
    paths: [out/grades]
    expire_in: 14 days
