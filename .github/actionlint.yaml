paths:
  .github/workflows/ci.yml:
    ignore:
      # The action's entry point is a file of the image, not of the repository.
      - 'file "/usr/bin/tini" does not exist'
