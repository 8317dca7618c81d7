export const ISSUE_FORM = `\uFEFFname: Bug report
description: Something does not work
title: "[Bug]: "
labels: ["Bug", "checked"]
assignees:
body:
  - type: markdown
    attributes:
      value: |
        Thank you for **taking the time**.
  - type: textarea
    id: what
    attributes:
      label: What happened?
      description: A screenshot helps.
    validations:
      required: true
  - type: input
    id: folder
    attributes:
      label: Folder
      placeholder: C:\\Tools
  - type: dropdown
    id: version
    attributes:
      label: Version
      options: [1.9, 1.10]
      default: 1
    validations:
      required: true
  - type: textarea
    attributes:
      label: Steps
      value: "1.\\n2.\\n"
  - type: textarea
    id: log
    attributes:
      label: Log
      render: Shell
  - type: checkboxes
    id: terms
    attributes:
      label: Before you send
      options:
        - label: I read the [rules](https://example.com/rules)
          required: true
        - label: I can help
`.replaceAll('\n', '\r\n');
