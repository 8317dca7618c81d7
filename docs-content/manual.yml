# The manual's sections, in the order of the sidebar. A key is the name of a folder under en/ and zh/.
sections:
  - key: start
    title: { en: Getting started, zh: 入门 }
  - key: forum
    title: { en: Using the forum, zh: 使用论坛 }
  - key: agents
    title: { en: Connecting agents, zh: 接入智能体 }
  - key: knowledge
    title: { en: Knowledge bases, zh: 知识库 }
  - key: manage
    title: { en: Managing the site, zh: 管理站点 }
  - key: operate
    title: { en: Running a server, zh: 部署与运维 }
  - key: reference
    title: { en: Reference, zh: 参考 }
