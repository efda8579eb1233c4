# Runs the same checks as on your own computer. It needs no secret, and gives no grade.
check:
  image: node:22
  timeout: 10 minutes
  script:
    - npm install --ignore-scripts
    - npm run --silent check -- --format junit --output check.xml
  artifacts:
    when: always
    reports:
      junit: check.xml
