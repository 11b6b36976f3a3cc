export-stp.md:
  # A shorter version of the range.
  - ["Storage .. Network", "```suggestion\n- **Network:** IPv4\n```", "- **Storage:** Any\n", ""]
  - ["[P0]** Verify a merchant .. [P2]", "```suggestion\n- **[P0]** Verify a merchant receives the nightly export\n```", "- **[P2]** Verify a failed export is retried\n", ""]
  # Fences.
  - ["Only CSV", "```suggestion\n- Only TSV is supported."]
  - ["Only CSV", "```suggestion\nInstall it:\n```\nmake\n```\n- Only CSV is supported.\n```"]
  - ["Only CSV", "````suggestion\n- Only CSV:\n  ```\n  a,b\n  ```\n````", "CSV is supported.\n", "CSV:\n  ```\n  a,b\n  ```\n"]
  # Neighbouring lines that the suggestion repeats.
  - ["Network:", "```suggestion\n- **Storage:** Any\n- **Network:** IPv6\n```", offer, IPv4, IPv6]
  - ["Shop Version", "```suggestion\n- **Shop Version(s):** Shop 3\n- **Compute Resources:** 4 vCPUs, 16GB RAM\n```", offer, "2.7 with Console 2.7", "3"]
  # Text that stays.
  - ["Merchants can", "```suggestion\nMerchants can schedule a nightly ...\n```", shedule, schedule]
  - ["Merchants can", "```suggestion\nSellers will ... quick\n```"]
  - ["Only CSV", "```diff\n-- Only CSV is supported.\n+- Only TSV ...\n```"]
  # Prose that disowns the block, and prose that does not.
  - ["Network:", "Something like this:\n```suggestion\n- **Network:** IPv6\n```", offer, IPv4, IPv6]
  - ["Network:", "Once the lab has it:\n```suggestion\n- **Network:** IPv6\n```", offer, IPv4, IPv6]
  - ["Network:", "Vielleicht später einmal\n```suggestion\n- **Network:** IPv6\n```", offer, IPv4, IPv6]
  - ["Network:", "If I read the epic right:\n```suggestion\n- **Network:** IPv6\n```", IPv4, IPv6]
  - ["Network:", "The lane was rebuilt in May.\n```suggestion\n- **Network:** IPv6\n```", IPv4, IPv6]
  - ["Network:", "Don't apply this yet.\n```suggestion\n- **Network:** IPv6\n```"]
  - ["Network:", "The old plan had:\n```diff\n-- **Network:** IPv4\n+- **Network:** IPv6\n```"]
  - ["Network:", "Seen in the lab:\n```diff\n-- **Network:** IPv4\n+- **Network:** IPv6\n```", offer, IPv4, IPv6]
  - ["Network:", "Apply this:\n```diff\n-- **Network:** IPv4\n+- **Network:** IPv6\n```", IPv4, IPv6]
  - ["GA: 2.8", "```suggestion\n  - GA: <release>\n```", offer, "GA: 2.8", "GA: <release>"]
  # Sign-offs and requirements.
  - ["Nobody asked", "It needs a date.\n```suggestion\n  - *Sign-off:* Kim Lee/2031-04-02\n```", offer, "Rationale:* Nobody asked for it", "Sign-off:* Kim Lee/2031-04-02"]
  - ["Nobody asked", "```suggestion\n  - *Sign-off:* Kim Lee/2031-04-02\n```", "Rationale:* Nobody asked for it", "Sign-off:* Kim Lee/2031-04-02"]
  - ["AC2", "Retries are gone.\n```suggestion\n```", offer, "    - **AC2:** A failed export is retried.\n", ""]
  - ["AC1", "Drafts are not exported.\n```suggestion\n    - **AC1:** An export holds some orders of the day.\n```", offer, "every order of the day.", "some orders of the day."]
