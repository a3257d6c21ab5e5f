version: "2"
linters:
  enable: [errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      # Messages are best effort, and buffered writers keep their first error for Flush.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    staticcheck:
      dot-import-whitelist: [github.com/mmcloughlin/avo/build, github.com/mmcloughlin/avo/operand]
  exclusions:
    rules:
      - linters: [errcheck] # files that are closed this way were only read
        source: 'defer \w+(\.Body)?\.Close\(\)'
      - linters: [revive] # avo's generators are written with dot imports
        text: dot-imports
formatters:
  enable: [gofmt]
