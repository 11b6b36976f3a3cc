# The forms that an order takes. Each has to fill a clause, apart from an OPENER before it and a CLOSER after it.
#   orders  can only be read as an order
#   terse   is an order unless the comment has brought up something else that it could be about
#   hints   is offered, and written only if the comment also says "please fix"
# `intent` is a class in intents.py. The slots and `with` fill its fields, which is what each example shows.

- intent: SetRank
  orders:
    - "[SUBJECT] SHOULD be [marked | tagged | set to] [as | in] A_RANK"
    - "([the] RANK_NAME SHOULD be | RERANK [the] RANK_NAME to) <new:(RANK | NUMBER)>"
    - "(make | mark | tag | label | call | put | rate | relabel | retag) [SUBJECT] [as | in] A_RANK"
    - "RERANK [[the RANK_NAME (of | for | on)] SUBJECT] [down | up] [from <old:RANK>] (to | as) A_RANK"
    - "(use | keep | go with | add | pick) A_RANK"
    - "<old:RANK> ARROW <new:RANK>"
    - "SED <old:RANK> <new:RANK>"
    - "REMOVE <old:RANK> and keep <new:RANK>"
    - "replace <old:RANK> with <new:RANK>"
    - "[IT] (belongs | belong) (in | to) A_RANK"
  terse:
    - "[ARROW | say | prefer] A_RANK [[,] (not | rather than | instead of) <old:RANK>]"
    - "(IT_IS | [IT] (looks | feels | sounds) [like]) A_RANK [[,] not <old:RANK>]"
    - "<new:RANK> (is | would be) (enough | sufficient | better | more appropriate)"
    - "RANK_NAME : <new:RANK>"
  hints:
    - "shouldn't IT be A_RANK"
    - "the DOCUMENT (says | has IT as) A_RANK"
    - "SUBJECT (is | are | goes to) A_RANK"
  examples:
    please raise the priority from P2 to P0: {new: P0, old: P2, subject: priority}
    Tier should be 2: {new: "2", rank_name: tier}
    Tier 1 imo: {new: Tier 1}

- intent: SetBox
  orders:
    - "(mark | CHANGE | make | leave) [BOX | SUBJECT] [as | to | with] STATE [NOTE]"
    - "(check | put | use | add) STATE [here] [NOTE]"
    - "[TICKED | UNTICKED] ARROW STATE"
    - "BOX SHOULD be STATE [NOTE]"
  terse:
    - "[SUBJECT] should be [marked [as]] STATE [NOTE]"
  hints:
    - "shouldn't IT be STATE"
  examples:
    Please check [x] here: {state: ticked}
    check [x] and state that it was evaluated: {state: ticked, note: it was evaluated, note_verb: adds}
- intent: SetBox
  with: {state: ticked}
  orders:
    - "(tick | check off) [BOX | SUBJECT] [off] [NOTE]"
    - "(check | mark) BOX [NOTE]"
    - "check IT off [NOTE]"
    - "mark [IT] as (done | complete | completed) [NOTE]"
    - "[BOX | SUBJECT] (needs to | has to | must) be (ticked | TICKED)"
    - "[BOX | SUBJECT] (should not | shouldn't) be [left] (unticked | unchecked)"
  terse: [TICKED, "[you] forgot the (x | tick)"]
  hints: ["[SUBJECT] (needs to | has to | must) be checked", "check [the] <subject:WORD+> item"]
  examples:
    check the Scale Testing box: {state: ticked, subject: Scale Testing}
- intent: SetBox
  with: {state: clear}
  orders:
    - "(untick | un-tick | uncheck | un-check | unmark) [BOX | SUBJECT] [NOTE]"
    - "clear BOX [NOTE]"
    - "REMOVE the (x | tick | checkmark | check mark)"
    - "[BOX | SUBJECT] (should not | shouldn't) be (ticked | checked)"
  examples:
    uncheck both: {state: clear, count: several}

- intent: ReplaceText
  with: {is_explicit: true, is_command: true}
  orders: ["SED <old:QUOTE> <new>"]
  examples:
    s/teh/the/: {old: '"teh"', new: '"the"', is_explicit: true, is_command: true}
- intent: ReplaceText
  with: {is_explicit: true}
  orders:
    - "<old> ARROW <new>"
    - "(replace | swap) [NAMED] <old> [here] (with | by | for) [just] <new>"
    - "(CHANGE | REWORD | corrected | expand | spell out) [NAMED | [the] WORD+ (from | of)] <old> (to | into | as) [just] <new>"
    - "CASE [NAMED] <old> (ARROW | to | as) <new>"
    - "SAY [the TEXT_NOUN] <new> [here] [,] (instead of | rather than | in place of | not) <old>"
    - "[IT] SHOULD be <new:QUOTE> (instead of | rather than) <old:QUOTE>"
    - "(instead of | rather than) <old> [,] [OPENER] (SAY | suggest) <new>"
    - "(there is | there's) a typo [here] : <old:QUOTE> instead of <new:QUOTE>"
    - "(use | substitute) <new:QUOTE> for <old:QUOTE>"
  examples:
    this should be "on" instead of "off": {old: '"off"', new: '"on"', is_explicit: true}
    capitalize "api" -> "API": {old: '"api"', new: '"API"', is_explicit: true}
    use "daily" instead of nightly: {old: nightly, new: '"daily"', is_explicit: true}
- intent: ReplaceText
  orders:
    - "[NAMED | TYPO in] <old> [here] [OPEN] BECOMES [:] [just] <new> [CLOSE]"
  terse:
    - "[IT_IS [spelled | called] | should be] <new> [,] [and] not <old>"
    - "(the WORD+ is | we call IT | we say | you mean) <new:(QUOTE | NAME)> [now] [,] not <old>"
    - "<new> (instead of | rather than) <old>"
    - "not <old> [,] (but | IT_IS) <new>"
  hints: ["WORD+ <new:NAME> , not <old:NAME>"]
  examples:
    "'migraton' should be 'migration'": {old: '"migraton"', new: '"migration"'}

- intent: InsertText
  orders:
    - "(ADD | put | missing) [a | an | the] [word] (<new:QUOTE> | MARK) SIDE <old>"
  examples:
    add a comma after "however": {side: after, old: '"however"', mark: ","}
- intent: Recase
  orders: ["CASE [NAMED] <old>"]
  examples:
    capitalize linux: {old: linux, case: capital}

- intent: RemoveText
  orders:
    - "(REMOVE | NO_NEED) [REMOVED | the TEXT_NOUN] [from (here | the list | the UNIT | the DOCUMENT | the overview)]"
    - "(take | leave) REMOVED out"
    - "[REMOVED] GOES"
  terse:
    - "REMOVED (is | are) NEEDLESS"
    - "(double | doubled | duplicate | repeated | extra | stray) [word] <texts:QUOTE>"
  hints: [NEEDLESS]
  examples:
    drop "very" and "really": {texts: ['"very"', '"really"']}
    the last sentence can go: {part: last sentence}
    delete these three lines: {unit: line, count: "3"}

- intent: AddText
  orders:
    - "ADD [A_NEW] [LIST [WHERE]] [SUCH_AS] [: | DASH] QUOTES [PLACING+]"
    - "ADD [A_NEW] LIST (for | about | covering) WORD+ (SUCH_AS [:] | : | DASH) QUOTES [PLACING+]"
    - "ADD [A_NEW] LIST [SUCH_AS] (: | DASH) <texts:TEST_SENTENCE> [PLACING+]"
    - "(missing | [we] [also] need) [A_NEW | negative] LIST [SUCH_AS] [: | DASH] QUOTES [PLACING+]"
    - "(missing | [we] [also] need) [A_NEW | negative] LIST (: | DASH) <texts:TEST_SENTENCE> [PLACING+]"
    - "(ADD | PLUS) NAMES [WHERE | to [the] <field:WORD+>]"
  terse:
    - "(one more | missing) : QUOTES"
    - "<texts:(NAME | QUOTE)> (is missing [from (the | this) list] | SHOULD be (listed | added))"
  hints:
    - "ADD A_NEW LIST : <texts:(CAPITALISED TEXT_WORD+ [.])>"
    - "[we] [also] need QUOTES"
  examples:
    'add a P1 goal: "Verify it"': {texts: ['"Verify it"'], list: testing goals, ranks: [P1]}
- intent: AddText
  with: {where: end}
  orders: ["append [:] QUOTES [WHERE]"]
  examples:
    append "or later": {texts: ['"or later"'], where: end}

- intent: SetValue
  with: {is_rewording: true}
  orders:
    - "REWORD [THE PART | SUBJECT] (to | as | like | :) [:] <new:QUOTE>"
    - "(REWORD | replace | change) [IT] (to | with | as) : <new:(CAPITALISED TEXT_WORD+)>"
    - "suggested (wording | text) : <new:QUOTE>"
  examples:
    reword the last sentence to "It ends.": {new: '"It ends."', part: last sentence, is_rewording: true}
- intent: SetValue
  orders:
    - "[SUBJECT] SHOULD (be [set to | changed to | updated to | named | called] | say | read | point to | link to) [just] [:] <new:VALUE>"
    - "(SAY | go with | (make | name | call) IT | link [to]) [just] [:] <new:VALUE>"
    - "(CHANGE | replace | point) [THE PART | SUBJECT] (to | with | at) [just] [:] <new:VALUE>"
    - "(fill [IT] in | SAY | specify | name | link) [SUBJECT] (: | with) <new:VALUE>"
    - "SAY the <subject:WORD> [,] <new:NAME>"
    - "be (specific | explicit) : <new:VALUE>"
  terse:
    - "<new:(TYPED | QUOTE)>"
    - "<new:QUOTE> (will do | is enough | would be (better | clearer))"
    - "IT_IS [now | actually | called] <new:VALUE>"
    - "[THE] <subject:WORD+> [here | for this WORD] (is [now | actually] | (moved | slipped | changed) to) <new:VALUE>"
    - "<subject:WORD+> : <new:VALUE>"
  hints:
    - "(jira | the (epic | ticket | lab)) (says | has) <new:VALUE>"
    - "the WORD+ in (jira | the (epic | ticket)) is <new:VALUE>"
    - "(we (use | need) | (we are | we're) (on | targeting) | IT (belongs | traces) to | [did] you mean) <new:VALUE>"
    - "shouldn't IT be <new:VALUE>"
    - "<new:NAME> owns IT"
    - "something like [:] <new:QUOTE>"
  examples:
    GA should be 2.9: {new: "2.9", subject: GA}
    "Name it: `fast-ssd`": {new: '"fast-ssd"'}

- intent: Respell
  orders:
    - "TYPO (: | , | DASH) [should be | IT_IS] <new>"
    - "STAR <new:WORD>"
    - "[IT] BECOMES <new>"
  terse:
    - "capital WORD : <new:WORD>"
    - "[IT_IS | [i think] you meant] <new:(QUOTE | WORD)>"
  examples:
    "typo: schedule": {new: schedule}

- intent: MoveBlock
  orders:
    - "(move | put) [IT | THE UNIT] [up | down] (to | under | into | in) [the | section] LIST [section]"
    - "[IT] (belongs | goes | SHOULD (go | be [moved | listed])) (in | under | to) [the | section] LIST [section]"
    - "move (IT | THE section) [up | down] [and renumber]"
  examples:
    this belongs under Known Limitations: {list: known limitations}

- intent: RestorePart
  orders:
    - "[the] <name> [section | field | item] (is | are) missing [: <value:VALUE>]"
    - "(add | restore) [the | a] [missing] <name> (section | field | item) [: <value:VALUE>]"
    - "missing [the] <name> [section | field]"
  examples:
    "Feature Tracking is missing: SHOP-4": {name: Feature Tracking, value: SHOP-4}
