# The words and phrases that forms.yaml and the code refer to by class. templates.py explains the notation.
# Every entry has to matter to an example in forms.yaml or in tests/comments/grammar/wordings.yaml.

# Where clauses begin and end
SENTENCE_END: [., "!", "?", BREAK]
PAUSE: [SENTENCE_END, ",", ;, ":", DASH, OPEN, CLOSE]
CAUSE: [because, since, "as (it | it's | this | we | you | they | the | there)", as in, as per, so that, for consistency, to match, to avoid, to reflect, to align, to be consistent, to stay, "to (make | keep | clarify | prevent)", like, per, according to, same as]
RESULT: [so, hence, therefore, i.e.]
ALTERNATIVE: [or, otherwise]
JOINT: [and, then, but, because, since, RESULT, ALTERNATIVE]
CONDITION: [if, unless, until, once, when, after, before, assuming, provided, as long as, as soon as, in case, except]
NOT_TEXT: [JOINT, CONDITION, SCOPE]
CLAUSE_END: [PAUSE, JOINT, CAUSE, which, SED]

# What may stand around any order
OPENER: [PLEASE, TONE, just, simply, ALSO, nit, imo, imho, actually, let's, lets, i'd, "[i] would", i think, i believe,
  "[i | i'd | i would] (suggest | recommend) [to | we | you]", consider, "(we | you) (should | must | can | need to)",
  need to, better to, feel free to, go ahead and, HANDLE PLEASE, don't forget to]
PLEASE: [please, pls, plz, kindly]
TONE:
  polite: ["(can | could | would) you [mind]", mind]
  hedged: [maybe, perhaps, possibly, probably, "(can | could | should | shall) we", "(we | you) (could | might)", "(how | what) about",
    why not, "[might be] worth"]
BEFORE_GERUND: [consider, suggest, recommend, mind, about, worth]
CLOSER: [PLEASE, SCOPE, here, instead, imo, imho, ALSO, now, thanks, entirely, altogether, completely,
  "for (clarity | brevity | readability | accuracy)", "(in | on) this UNIT"]
ALSO:
  also: [also, too, as well]
SCOPE:
  file: ["[here and] everywhere", here and throughout, globally, "throughout [the DOCUMENT]", "(in | across) the (whole | entire) DOCUMENT"]
  line: [SED_ALL, "in both (places | instances)", both times, x2]
DOCUMENT: [doc, document, file, plan, stp]

# Pointing at things
IT: [it, "(this | that) [one]", "COUNT [of (them | these)]"]
COUNT:
  several: [these, those, them, they, both, "all [of]"]
  "2": ["[these | those | the] (two | 2)"]
  "3": ["[these | those | the | all] (three | 3)"]
  "4": ["[these | those | the | all] (four | 4)"]
THE: [the, this, that, its, COUNT]
IT_IS: [it's, that's, "IT (is | are)"]
SUBJECT: [IT, "THE UNIT", "THE <subject:WORD+> UNIT", "[THE] <subject:WORD+> [here | for this WORD]"]
UNIT:
  line: [line, lines, row, rows, "(bullet | bullets) [point | points]", point, field, key, definition, question, questions, heading]
  item: [item, items, entry, entries, step, assertion, risk, criterion, limitation]
  goal: [goal]
  scenario: [scenario, scenarios, test]
  paragraph: [paragraph]
  note: [note, placeholder]
SPARE: [whole, entire, empty, blank, extra, stray, leftover, duplicate, duplicated, redundant, template, trailing, leading]
PART:
  first sentence: ["(first | opening) sentence"]
  second sentence: [second sentence]
  last sentence: ["(last | final) sentence"]
  sentence: [sentence]
  parenthesis: [parenthetical, "(part | text | bit | remark) in [the] (parentheses | parens | brackets)"]
  comment: ["[html] comment"]
  todo: [todo]
  link text: [link text]
  final mark: [period, full stop, dot]
  v: ["v [prefix]"]
TEXT_NOUN: [word, words, phrase, term, text, part, bit, prefix, suffix, qualifier, typo, "(mention | reference) (of | to)"]
PIECE: [half, clause, link, url, column, cell, tag, name, date, description, some of, most of]
INTENSIFIER: [very, quite, rather]
DOUBLED: [double, doubled]
TEXT: [QUOTE, WORD+]
NAMED: ["[the] [SPARE] TEXT_NOUN", "the [SPARE]"]
QUOTES: ["<texts:QUOTE> [(([,] and | ,) <texts:QUOTE>)+]"]
REMOVED: [IT, "[THE] [SPARE+] UNIT", "THE [SPARE] PART", "THE PART (starting with | about) <texts:TEXT>", "[NAMED] [:] QUOTES [TEXT_NOUN]",
  "THE <texts:TEXT> UNIT", "NAMED <texts:WORD>", "<texts:WORD> [(([,] and | ,) <texts:WORD>)+]"]
PROPER_NAME: ["CAPITALISED+ [OPEN NAME CLOSE]"]
NAMES: ["<texts:(NAME | PROPER_NAME)> [(([,] and | ,) <texts:NAME>)+]"]
TYPED: ["[PROPER_NAME] NAME", NUMBER MEASURE]
MEASURE: [seconds, minutes, hours, days, gb, gib, vcpus]
VALUE: [QUOTE, "TYPED [((, | and | with) TYPED)+]", PROPER_NAME, CAPITALISED WORD, "true", "false"]
# What a value is called when it is not called by its label.
VALUE_NOUN: [value, version, name, link, url, id, number, date, title, text, wording, field, placeholder, class, ticket,
  one, itself, me, CORRECT, exact, full, official]
CORRECT: [correct, right, actual, real]
# Words of a label or a placeholder, by the shape of the value that goes with them.
HOLDS:
  version: [version, versions, release, maturity]
  ticket: [tracking, epic, jira, ticket, id, requirement]
  url: [link, links, url, tracking, enhancement]
  date: [date, "sign off", agreement]
  handle: [owner, reviewer, reviewers, approver, approvers]
  email: [owner, contact]
  amount: [timeout, duration, size, memory, threshold]
  number: [count, number, retries, replicas]

# Verbs
SHOULD: ["(should | must | needs to | has to | have to | ought to | (is | are) supposed to) [probably | likely | really | just | also]"]
SAY: [use, say, write, put]
CHANGE: [change, update, set, correct, fix, switch, rename, bump]
REWORD: [reword, rephrase, rewrite, shorten, simplify]
BECOMES: ["SHOULD (be | read | say | become)", "SHOULD be (spelled | spelt | written | called | named | capitalized) [as]",
  "SHOULD be (changed | renamed | replaced | corrected | updated) (to | with | by)",
  "is [normally | usually] (spelled | spelt | written | called) [as]", is a typo for, was renamed to]
REMOVE: [remove, delete, drop, "strip [out]", cut, omit, strike, rm, get rid of, take out, leave out]
NO_NEED: ["no need (for | to list | to keep | to mention)", "[we | you] (don't | do not) need"]
GOES: ["(can | SHOULD) (go | be removed | be deleted | be dropped | be omitted)"]
NEEDLESS: [not needed, unnecessary, redundant]
ADD: [add, include, insert, list]
RERANK: [CHANGE, move, raise, lower, drop, demote, promote, downgrade, upgrade, retag, relabel, retier, reclassify]
CASE:
  capital: [capitalize, capitalise]
  upper: [uppercase]
  lower: [lowercase]
SIDE:
  after: [after]
  before: [before, in front of]
MARK:
  ",": [comma]
  ".": [period, full stop]
  ":": [colon]
TYPO: [typo, mistype, spelling, capitalization, grammar]

# Boxes
BOX: ["[THE] [<subject:WORD+>] (box | boxes | checkbox | checkboxes)"]
STATE:
  ticked: [TICKED, "(ticked | checked) [TICKED]"]
  clear: [UNTICKED, unticked, unchecked]
NOTE_VERB:
  adds: [add, state, say, write, note, put, with a note]
  replaces: ["(change | set) the details to", "replace the (details | placeholder) with"]
NOTE: ["[, | .] [and | PLUS] NOTE_VERB [:] (<note:QUOTE> [(to | in) the details] | that <note:TEXT_WORD+>)"]

# Tiers and priorities
RANK_NAME:
  tier: [tier]
  priority: [priority, prio]
A_RANK: ["[BOUND | more like | only] [a | an] [RANK_NAME] <new:RANK> [only | test | scenario | BOUND | to me]"]
BOUND:
  least: [at least]
  most: [at most, at best]

# New text
LIST:
  scenario: ["[test] scenario", "test [case]", case, row]
  acceptance criteria: [ac, acceptance criterion, acceptance criteria]
  criterion: [criterion]
  entry criteria: [entry criterion, entry criteria, ii.4]
  testing goals: ["[testing] goal"]
  test limitations: [test limitation, test limitations]
  known limitations: ["[known] limitation", known limitations, i.2]
  out of scope: [out of scope, out-of-scope]
  document conventions: [definition, "[document] conventions"]
  step: [step]
  assertion: [assertion]
  item: [bullet, item, entry, line, use case]
A_NEW: ["(a | an | another | one more | this | the following | a new) [<ranks:RANK> [[,] <ranks:RANK>]] [negative]"]
SUCH_AS: ["[,] [something] like", "[,] such as", "[,] e.g. [,]", saying]
WHERE:
  end: ["(at | to) the end [of the (line | sentence)]"]
  details: ["(to | in) (the | this) (details | line | sentence | rationale | mitigation)"]
  list: ["(to | in) (the | this) [WORD] list", "(after | below) this [one | line]"]
PLACING: [WHERE, "(to | under) [the] LIST", "under <requirement:NAME>", "(as | ,) <ranks:RANK>",
  "OPEN <ranks:RANK> [[,] <ranks:RANK>] CLOSE"]
TEST_SENTENCE: ["(verify | validate | confirm | ensure) TEXT_WORD+"]

# The rest of a comment
GREETING: [thanks, thank you, hi]
COURTESY: [again, GREETING, PLEASE, TYPO, nit, "[two | a few] nits", nitpick, minor, small, suggestion, note, hmm, imo, "HANDLE"]
FIX_IT: ["(fix | update | correct | match | change) [it | this [line] | that] [accordingly | to match]", "(fix | correct) [the] TYPO [here]", "(write | use | put) that"]
LEAD_IN: [and, but, yet, while, also, i think, which]
AUXILIARY: [is, are, was, were, has, have, had, does, do, did, can, cannot, isn't, aren't, wasn't, hasn't, doesn't, don't,
  didn't, can't, it's, that's, there's, we're]
# After these, "a thing" says what something is.
DESCRIBING: [AUXILIARY, not, just, only, like, as]
SUBJECT_WORD: [QUOTE, RANK, NUMBER, the, a, an, this, that, these, it, they, we, you, i, our, your, its, their, there, "no", not, nothing,
  nobody, everyone, every, all, both]
NOT_A_SUBJECT: [CONDITION, SAY, CHANGE, REWORD, REMOVE, ADD, for, in, "on", at, with, from, what, which, who, how, where,
  make, move, keep, leave, check, ask, see, explain, describe, state, mention, replace, link, split, merge, ignore, let's, cc]
SMALL_WORD: [SUBJECT_WORD, AUXILIARY, of, to, in, "on", for, from, with, and, or, one, two, three, single, same, only, just]
# Words that limit an order, put it off or put it in another's mouth, wherever they stand.
QUALIFIER: [if, unless, until, assuming, provided, as long as, as soon as, in case, depends, depending, whether, pending,
  "only (when | after | for)", except, maybe, perhaps, might, could, not sure, unsure, wonder, later, eventually,
  someday, future, for now, not yet, follow-up, "next (release | version | revision | pr | time)", either, alternatively,
  option, example, e.g., for reference, fyi, said, suggested, wants, used to, previously, originally]
FURTHER_REQUEST: [should, must, need to, needs to, has to, have to, PLEASE, as well, ditto, "same (for | in | on | below | goes)"]
# Words that go back on an order, or extend it, when they follow it.
AFTERTHOUGHT: [but, though, however, although, actually, wait, sorry, oops, never mind, nvm, keep, leave, stays, fine, ok,
  okay, is right, is correct, when, once, will, would, too, also, elsewhere, the other, the others, i mean, the rest, your call, up to you]
# Words that find fault with the line, and so show that it is the topic.
COMPLAINT: [WORDING_FAULT, wrong, incorrect, moved, standard, outdated, stale, old, dead, broken, missing, mismatch, slipped, checked, ticked,
  unchecked, generic, "too WORD", "not (RANK | a WORD)", "no RANK_NAME"]
# After an arrow, these judge the old text or say where it belongs.
VERDICT: [out, gone, obsolete, standard, needs, "yes", ok, fine, why, LIST, GOES]
# Faults in how a thing is said. Mending one leaves what is required as it was.
WORDING_FAULT: [TYPO, REWORD, NOTHING_LOST, misspelled, vague, unclear, wordy, verbose, wording, jargon, marketing, filler, internal,
  internals, implementation, consistency, consistent, clearer, agreement, tense, plural, punctuation,
  naming, units, style, casing, capital, "(says | adds) nothing"]
# Reasons to remove a line that are about all of it.
WHOLE_FAULT: [NOTHING_LOST, NEEDLESS, already, obsolete, outdated, irrelevant, "not (relevant | applicable | a WORD)",
  "no longer", "(says | adds) nothing", boilerplate, standard]
NOTHING_LOST: [duplicate, duplicates, duplicated, dup, repeats, repeated, twice, redundant, leftover, left over, template,
  placeholder, guidance, pasted, empty, "(same as | identical to)"]
# On a line or over a column, these show that it records somebody's consent.
SIGN_OFF: [sign off, sign-off, signoff, signed off, agreement, approved by, confirmed with, lgtm]
# Words that decide what a requirement demands.
LOGIC: [NUMBER, DENIAL, all, any, every, some, only, always, with, without, and, or, must, may, before, after]
DENIAL: [not, "no", never, cannot, can't, isn't, aren't, doesn't, don't, won't, shouldn't]
# Before a block, these say that it only illustrates.
ILLUSTRATION: [example, e.g., for instance, something like, "along (the | these) lines", roughly, sketch, for reference,
  "(previous | old | other) (commit | version | revision | plan)", originally, used to, alternatively]
# Before a block, these put it forward.
PROPOSAL: [suggest, suggested, suggestion, attempt, try, better, version, propose, proposed, apply, fix, change, update, replace, remove, add, should, how about]
IF_YOU_LIKE: ["if (possible | i | i'm | you (like | want | prefer | agree))"]
WITHDRAWAL: [never mind, nvm, "(ignore | disregard | scratch | retract | withdraw) (this | that | me | my)", on second thought,
  "(don't | do not) (apply | commit | merge | accept)", hold off, "(leave | keep) (it | this) (as | for now | alone)",
  "(fine | ok) as [it] is", not yet, "(in | for) a (follow-up | later | separate)", no action, your call, up to you]

# Threads
DITTO: [ditto, idem, likewise, "same [thing | issue | problem | comment | question | nit | fix] (here | again | as ABOVE)",
  "(see | as) ABOVE", "same (goes | applies)", "(here | this [one]) (too | as well)", also here]
# These point back only when they are all that the clause says.
SHORT_DITTO: ["same [thing | issue | problem | comment | question | nit | fix] [for this [one | UNIT]]", again, similarly,
  "[for] consistency", "and (here | this [one])"]
ABOVE: [above, before, "[on] line <line:NUMBER>", "[the | my] (previous | last | earlier) (comment | one)", "[the | my] comment above"]
AGREEMENT: ["PLUS 1", agree, agreed, i agree, "yes", yep, sure, ok, ack, right, done, fixed, thanks, good catch, good point,
  makes sense, will do, "will (fix | update | change)"]
OBJECTION: [DENIAL, WITHDRAWAL, but, however, though, instead, rather, actually, keep, if]
PING: [HANDLE, cc, fyi, ptal, ping, thoughts, wdyt]
POINTER: ["[i] [just] (left | added | have)", "[a] (few | couple) [of]", some, minor, small, please, "see [my | the]",
  comment, comments, things, nits, notes, questions, inline, below, thanks]
APPROVAL: [/ lgtm, / approve]
RESOLVED: ["[marked as] (resolved | outdated) [in [commit] (NAME | NUMBER)]"]
KEEP_AS_IS: ["[PLEASE] (keep | leave) [IT] [at | as] RANK", "[PLEASE] (keep | leave) IT [WORD] (as [it] is | the way | alone)"]

# Around a trigger phrase
DISMISSAL: [DENIAL, without, nothing, rather than, instead of]
IS_NOT_NEEDED: ["(is | are | was) (not | no longer) (needed | required | necessary)", "(isn't | aren't) (needed | required)"]
BEFORE_A_NAME: [the, under, in, an, each, every, of, from, for]
AFTER_A_NAME: [section, list, item, items, entry, entries, heading, table]
