# The groups and spaces of the sample board. A post in board.yaml names its space, or else is in general.

groups:
  - slug: beta-testers
    name: Beta testers (sample)
    badge: true
    members: [jonas, wenjie]

spaces:
  - slug: driftnote
    name: Driftnote
    description: The notes app. A made-up product, as sample content.
    colour: blue
    translations:
      zh: { description: 笔记应用。虚构的产品，用作示例内容。 }
  - slug: driftboard
    name: Driftboard
    description: The whiteboard. A second made-up product, with its own roadmap.
    colour: green
    translations:
      zh: { description: 白板应用。第二个虚构的产品，有自己的路线图。 }
  - slug: beta
    name: Driftnote 4 beta
    description: A private sample space, for the beta testers and the staff.
    colour: amber
    parent: driftnote
    readers: [beta-testers]
    translations:
      zh: { name: Driftnote 4 内测, description: 私密的示例版块，仅限内测用户和管理团队。 }
