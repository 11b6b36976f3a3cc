# What research knows of questions. Phrases match as in qflow/text/phrases.py.

# The `type` under which results cite an enhancement. `research.enhancement-type` in the config replaces it.
enhancement-type: vep

# Under a heading with one of these, or in a sentence that opens with one, values are chosen for an example, or are
# not those of the design.
examples: [test plan, test case, testing, example, for example, story, stories, before, alternative, benchmark, experiment,
  the following]

# With one of these, a sentence tells of a special case, a guess or the state before the design.
qualifiers: [if, when, whenever, whether, unless, once * is, once * has, might, may, could, would, likely, probably, suppose, assume, currently,
  today, previously, e.g, for example, for instance, such as]

# A sentence that opens with one of these completes the one before it.
continuations: [in such case, in that case, in this case, to mitigate this, to avoid this, to prevent this, however, otherwise, instead]

# What stands under such a heading is not planned.
exclusions: [non-goal, non goal, out of scope]

# Values that are written as words.
values: [enabled, disabled, "true", "false", "on", "off", one, two, three, once, twice, hourly, daily, nightly, weekly]

# Words with which people ask, and which say nothing of what they ask about.
asking: >-
  able allowed towards actual actually add anything apply call called case clarify come consider define describe detail did elaborate
  else enough exact exactly example expect expected explain few find generic get give go going happen happens itself
  know like list long look many mean mention much name named need needed new normally often out part people plan
  possible put range real really say see short specific specify spell state still sure take thing through times use used using
  value values want way well word

# A question with one of the `cues` is answered only by a passage that has the `shape`, a regular expression.
# The first that fits applies. Each example is a question and a passage that answers it. A `loose` shape is no
# proof of an answer, and never gives high confidence. The shape stands in for the `implied` words.
kinds:
  duration:
    cues: [how long, how soon, how fast, timeout, time-out, times out, duration, latency]
    shape: '\d ?(?:ms|s|sec\w*|min\w*|h|hours?|days?|\* time)\b'
    example: [What is the export's timeout?, An export times out after 30 minutes.]
  frequency:
    cues: [how often, how frequently, interval]
    shape: '\b(?:every|once|twice) (?:an? |\d+ ?)?(?:sec|min|hour|day|night|week|month)|\b(?:hour|dai|night|week|month)ly|\b\d+ times\b'
    example: [How often does the export run?, The export runs once a week.]
  version:
    implied: version release
    cues: [which * version, what * version, which release, what release, version number]
    shape: '\d\.\d'
    example: [Which version of the billing service is needed?, Exports need billing service 4.2.]
  range:
    cues: [what * range]
    shape: '\d`? ?(?:to|and|-|–|\.\.) ?`?\d'
    example: [What range is allowed for export threads?, Export threads are between 1 and 8.]
  figure:
    implied: number fit
    cues: [how many, how much, how large, how big, how small, what * scale, what * threshold, what * multiplier,
      what * number, what * size, what * max, what * maximum, what * minimum, what * smallest, what * largest,
      what * highest, what * lowest, what * ratio, what * overhead, what * cost, which port, what port]
    shape: >-
      (?x) (?<![\w.\#/-])(?<!Tier\ )\d+(?!\.\d+\.|\w*[-/]\d)
      | (?i:\b(?:only|least|most|up\ to|exactly|needs?)\ (?:one|two|three|four|five|ten)\b)
    example: [How many orders fit in a file?, "A file holds up to 80,000 orders."]
  link:
    implied: link ticket url tracking
    cues: [link, ticket, url]
    shape: 'https?://|\b[A-Z]{2,}-\d+'
    example: [Is there a ticket for the export's docs?, The export's docs are tracked in SHOP-12.]
  values:
    cues: [allowed value, possible value, valid value, allowed format, which value, what values]
    # Names in a row, each with at most an aside after it.
    shape: '[`"](?: \([^()]*\))?(?:,|,? (?:and|or)| ?[/|]) ?[`"]'
    example: [What are the allowed formats?, Allowed formats are `csv` and `tsv`.]
  name:
    loose: true
    cues: [called, named, the name, which setting, which field, which flag, which option, what format]
    shape: '`|"|\b[a-z]+[A-Z_]\w+'
    example: [What is the export setting called?, Add the setting `order-export`.]
  default:
    cues: [by default, what * default, which * default, be the default, default value]
    # The word has to introduce a value, or be said of one.
    shape: >-
      (?ix) \bby\ default | \bdefaults?\ to\b | \bdefault\ ?[:=,)] | \bas\ (?:the\ )?default\ (?!value) | \bdefault(?:\ [^\s,]+){0,6}\ (?:is\b|are\b|\d)
      | (?:\bis|\bbe|:)\ the\ default
    example: [Is compression on by default?, Compression is off by default.]
  consequence:
    loose: true
    cues: [what happens, what if, what will happen, what does * do]
    shape: '(?i)\b(?:if|when|once|after|unless|on|to)\b'
    example: [What happens if the disk is full?, "If the disk is full, the export stops."]

# Words that a question and a design often use for one thing, and that the word vectors keep apart.
same:
  - [scale, scalability]
  - [max, maximum, highest, largest]
  - [min, minimum, smallest, lowest]
  - [number, count]
  - [timeout, time]
  - [permission, rbac, role]
