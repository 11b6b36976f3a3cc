# Wordings that the grammar must keep understanding. {a|b} stands for each of its choices.

# [what a reviewer says, the reading of all of it]
orders:
  - ['{please|can you|just|simply|also|nit|imo|imho|actually|let''s|lets|i''d|i would|i think|i
    believe|suggest|consider|we should|need to|better to|feel free to|go ahead and|@pat please|don''t forget to}
    remove this line', 'RemoveText unit=line']
  - ['{please|pls|plz|kindly} remove this line', 'RemoveText unit=line']
  - ['{can you|mind} remove this line?', 'RemoveText firm']
  - ['{maybe|perhaps|possibly|probably|can we|we could|how about|why not|worth} remove this line', 'RemoveText hedged']
  - ['{consider|i suggest|i recommend|would you mind|how about|worth} {removing|dropping} this line', 'RemoveText
    unit=line']
  - ['remove this line {please|everywhere|here|instead|imo|imho|also|now|thanks|entirely|altogether|completely|for
    clarity|in this line}', 'RemoveText unit=line']
  - ['use 2.9 {also|too|as well}', 'SetValue new=2.9 also=also']
  - ['teh -> the {everywhere|here and throughout|globally|throughout|in the whole doc}', 'ReplaceText new=the
    scope=file']
  - ['{teh -> the in both places|teh -> the both times|teh -> the x2|s/teh/the/g}', 'ReplaceText scope=line']
  - ['teh -> the throughout the {doc|document|file|plan|stp}', 'ReplaceText new=the scope=file']
  - ['{fine.|fine!|fine?|fine,|fine;|fine:|fine -|(fine)|fine (|fine\n|fine and|fine so} drop this line', 'RemoveText
    unit=line within']
  - ['drop this line {because it is old|which is old|to match the rest|if it is old}', 'RemoveText unit=line within']
  - ['s/teh/the s/a/b/', 'ReplaceText new=the within']
  - ['make {it|this one|both} P1', 'SetRank new=P1 subject=']
  - ['delete {these|those|them|they|both|all} lines', 'RemoveText count=several']
  - ['delete these two lines', 'RemoveText count=2']
  - ['delete these three lines', 'RemoveText count=3']
  - ['delete all four lines', 'RemoveText count=4']
  - ['set {the|this|that|its} owner to Quinn', 'SetValue subject=owner']
  - ['{it''s|that''s|it is} P1', 'SetRank new=P1 terse']
  - ['this goal should be P1', 'SetRank unit=goal']
  - ['remove this {line|lines|row|rows|bullet|point|field|key|definition|question|questions|heading}', 'RemoveText
    unit=line']
  - ['remove this {item|items|entry|entries|step|assertion|risk|criterion|limitation}', 'RemoveText unit=item']
  - ['remove this {scenario|scenarios|test}', 'RemoveText unit=scenario']
  - ['remove this paragraph', 'RemoveText unit=paragraph']
  - ['remove this {note|placeholder}', 'RemoveText unit=note']
  - ['remove the
    {whole|entire|empty|blank|extra|stray|leftover|duplicate|duplicated|redundant|template|trailing|leading} line',
    'RemoveText unit=line texts=']
  - ['drop the {first sentence|second sentence|last sentence|sentence|parenthetical|part in
    parentheses|comment|todo|link text|period|full stop|dot|v}', 'RemoveText part']
  - ['drop the sentence about refunds', 'RemoveText part=sentence texts=refunds']
  - ['drop the {word|words|phrase|term|text|part|bit|prefix|suffix|qualifier|typo|mention of} "fast"', 'RemoveText
    texts="fast"']
  - ['{drop the "fast"|drop the "fast" row}', 'RemoveText texts="fast"']
  - ['drop the word really', 'RemoveText texts=really']
  - ['drop curl and jq', 'RemoveText texts=curl,jq']
  - ['set the priority of the retry goal to P1', 'SetRank subject=retry unit=goal']
  - ['docs land in 2.9, not 2.8', 'ReplaceText new=2.9 hints']
  - ['capital H: MailHog', 'Respell new=MailHog']
  - ['should be P1 on this line', 'SetRank new=P1']
  - ['drop it', 'RemoveText texts= unit=']
  - ['drop this line and tick it', 'RemoveText unit=line within']
  - ['add a scenario: Verify it ends', 'AddText orders list=scenario']
  - ['{take this line out|this line can go|no need for this line|we don''t need this line|drop the word}',
    'RemoveText orders']
  - ['{remove|delete|drop|strip|cut|omit|strike|rm|get rid of|take out|leave out} this line', 'RemoveText unit=line']
  - ['this line is {not needed|unnecessary|redundant}', 'RemoveText terse']
  - ['not needed', 'RemoveText hints']
  - ['double "the"', 'RemoveText texts="the"']
  - ['should be 8 {seconds|minutes|hours|days|gb|gib|vcpus}', 'SetValue']
  - ['should be {"fast"|2.9|Quinn Adler|Bare metal|true|false|Shop 2.8 with Console 2.8}', 'SetValue orders']
  - ['{use|say|write|put} 2.9', 'SetValue new=2.9']
  - ['{change|update|set|correct|fix|switch|rename|bump} it to 2.9', 'SetValue new=2.9']
  - ['{reword|rephrase|rewrite|shorten|simplify} as "It ends."', 'SetValue is_rewording=True']
  - ['{replace with: It ends soon|suggested wording: "It ends."}', 'SetValue is_rewording=True']
  - ['{fill in the owner: Quinn|use the epic SHOP-4|be specific: "Local SSD"}', 'SetValue orders']
  - ['{2.9|"Local SSD" will do|it''s 2.9|GA slipped to 2.9|GA: 2.9}', 'SetValue terse']
  - ['{jira says 2.9|the version in the epic is 2.9|we use 2.9|shouldn''t it be 2.9|sig-ui owns this|something like
    "fast"}', 'SetValue hints']
  - ['"teh" {should be|should be spelled|should be changed to|is spelled|is a typo for|was renamed to} "the"',
    'ReplaceText old="teh" new="the"']
  - ['{teh -> the|replace teh with the|change teh to the|instead of teh, use the}', 'ReplaceText old=teh new=the
    is_explicit=True']
  - ['{there''s a typo: "teh" instead of "the"|use "the" for "teh"}', 'ReplaceText old="teh" new="the"']
  - ['{"the", not "teh"|the word is "the", not "teh"|"the" rather than "teh"|not "teh" but "the"}', 'ReplaceText
    old="teh" new="the" terse']
  - ['{typo|mistype|spelling|capitalization|grammar}: schedule', 'Respell new=schedule orders']
  - ['{use the term "the" rather than "teh"|instead of "teh" I would suggest "the"|"teh" is supposed to be "the"}',
    'ReplaceText old="teh" new="the"']
  - ['{*schedule|should be spelled schedule}', 'Respell new=schedule orders']
  - ['schedule', 'Respell terse']
  - ['{capitalize|capitalise} linux', 'Recase case=capital']
  - ['uppercase api', 'Recase case=upper']
  - ['lowercase Pod', 'Recase case=lower']
  - ['add "the" after "run"', 'InsertText side=after']
  - ['add "the" {before|in front of} "run"', 'InsertText side=before']
  - ['add a {comma|period|full stop|colon} after "run"', 'InsertText mark']
  - ['mark it {[x]|ticked}', 'SetBox state=ticked']
  - ['mark it {[ ]|unticked|unchecked}', 'SetBox state=clear']
  - ['{[ ] -> [x]|the box must be checked|tick it|check it off|mark as done|this needs to be ticked|this shouldn''t
    be left unchecked}', 'SetBox state=ticked orders']
  - ['{should be checked|[x]|you forgot the x}', 'SetBox state=ticked terse']
  - ['{shouldn''t this be checked|this needs to be checked|check the Scale item}', 'SetBox state=ticked hints']
  - ['{clear the box|remove the x|this should not be checked}', 'SetBox state=clear']
  - ['tick it and {add|state|say|write|note|put|with a note} "Load lane"', 'SetBox note="Load lane" note_verb=adds']
  - ['tick it and {change the details to|replace the details with} "Load lane"', 'SetBox note_verb=replaces']
  - ['{change|move|raise|lower|drop|demote|promote|downgrade|upgrade|retag|relabel|retier|reclassify} it to P1',
    'SetRank new=P1 subject=']
  - ['{should be P1|use P1|P0 -> P1|s/P0/P1/|drop P0 and keep P1|replace P0 with P1|belongs in P1}', 'SetRank new=P1
    orders']
  - ['{P1 is enough|priority: P1}', 'SetRank new=P1 terse']
  - ['{priority|prio} should be 1', 'SetRank rank_name=priority']
  - ['{shouldn''t this be P1|the plan says P1|retries are P1}', 'SetRank new=P1 hints']
  - ['{add|include|insert|list} "fast"', 'AddText texts="fast"']
  - ['add a {scenario|test|case|row|ac|acceptance criterion|acceptance criteria|criterion|entry criterion|entry
    criteria|ii.4|goal|test limitation|test limitations|limitation|known limitations|i.2|out of
    scope|out-of-scope|definition|conventions|step|assertion|bullet|item|entry|line|use case}: "fast"', 'AddText
    list']
  - ['add a scenario {like|such as|e.g.|saying} "Verify it ends"', 'AddText list=scenario']
  - ['add a scenario for refunds: "Verify it ends"', 'AddText list=scenario']
  - ['missing scenario: Verify it ends', 'AddText list=scenario']
  - ['we need a scenario: "Verify it ends"', 'AddText list=scenario']
  - ['add "fast" {at the end|to the details|to the list|after this}', 'AddText where']
  - ['add "Verify it ends" to the test limitations', 'AddText list=test limitations']
  - ['add "Verify it ends" under SHOP-4', 'AddText requirement=SHOP-4']
  - ['add "Verify it ends" {as P1|(P1)}', 'AddText ranks=P1']
  - ['add sig-ui and sig-mail to the participating SIGs', 'AddText texts=sig-ui,sig-mail']
  - ['+ sig-ui', 'AddText texts=sig-ui']
  - ['{one more: "fast"|sig-ui is missing}', 'AddText terse']
  - ['{add an AC: The merchant is told.|we also need "fast"}', 'AddText hints']
  - ['{move this to Entry Criteria|move the section up}', 'MoveBlock']
  - ['{add the Risks section|missing Risks section}', 'RestorePart name=Risks']

# Classes that the code asks for by name, and what they have to cover.
phrases:
  HOLDS: '{version|versions|release|maturity|tracking|epic|jira|ticket|id|requirement|link|links|url|enhancement|date|sign
    off|agreement|owner|reviewer|reviewers|approver|approvers|contact|timeout|duration|size|memory|threshold|count|number|retries|replicas}'
  INTENSIFIER: '{very|quite|rather}'
  SIGN_OFF: '{sign off|sign-off|signoff|signed off|agreement|approved by|confirmed with|lgtm}'
  DESCRIBING: '{is|not|just|only|like|as}'
  WHOLE_FAULT: '{pasted|unnecessary|already|obsolete|outdated|irrelevant|not relevant|no longer|adds nothing|boilerplate|standard}'
  GREETING: '{thanks|thank you|hi}'
  NOT_TEXT: '{and|if|everywhere}'
  BOUND: 'at {least|most|best}'
  CAUSE: '{because|since|as it|as in|as per|so that|for consistency|to match|to avoid|to reflect|to align|to be
    consistent|to stay|to make|like|per|according to|same as}'
  RESULT: '{so|hence|therefore|i.e.}'
  ALTERNATIVE: '{or|otherwise}'
  JOINT: '{and|then|but|because|since|so|or}'
  CONDITION: '{if|unless|until|once|when|after|before|assuming|provided|as long as|as soon as|in case|except}'
  VALUE_NOUN: '{value|version|name|link|url|id|number|date|title|text|wording|field|placeholder|class|ticket|one|itself|me|correct|exact|full|official}'
  CORRECT: '{correct|right|actual|real}'
  PIECE: '{half|clause|link|url|column|cell|tag|name|date|description|some of|most of}'
  DOUBLED: '{double|doubled}'
  COURTESY: '{again|thanks|please|typo|nit|nits|nitpick|minor|small|suggestion|note|hmm|imo|@pat}'
  FIX_IT: '{fix|fix typo|write that}'
  LEAD_IN: '{and|but|yet|while|also|i think|which}'
  AUXILIARY: '{is|are|was|were|has|have|had|does|do|did|can|cannot|isn''t|aren''t|wasn''t|hasn''t|doesn''t|don''t|didn''t|can''t|it''s|that''s|there''s|we''re}'
  SUBJECT_WORD: '{"fast"|P1|7|the|a|an|this|that|these|it|they|we|you|i|our|your|its|their|there|no|not|nothing|nobody|everyone|every|all|both}'
  NOT_A_SUBJECT: '{if|use|change|reword|remove|add|for|in|on|at|with|from|what|which|who|how|where|make|move|keep|leave|check|ask|see|explain|describe|state|mention|replace|link|split|merge|ignore|let''s|cc}'
  SMALL_WORD: '{"fast"|is|of|to|in|on|for|from|with|and|or|one|two|three|single|same|only|just}'
  QUALIFIER: '{if|unless|until|assuming|provided|as long as|as soon as|in case|depends|depending|whether|pending|only
    when|except|maybe|perhaps|might|could|not sure|unsure|wonder|later|eventually|someday|future|for now|not
    yet|follow-up|next release|either|alternatively|option|example|e.g.|for reference|fyi|said|suggested|wants|used
    to|previously|originally}'
  FURTHER_REQUEST: '{should|must|need to|needs to|has to|have to|please|as well|ditto|same for}'
  AFTERTHOUGHT: '{but|though|however|although|actually|wait|sorry|oops|never mind|nvm|keep|leave|stays|fine|ok|okay|is right|is
    correct|when|once|will|would|too|also|elsewhere|the other|the others|i mean|the rest|your call|up to you}'
  COMPLAINT: '{typo|wrong|incorrect|moved|standard|outdated|stale|old|dead|broken|missing|mismatch|slipped|checked|ticked|unchecked|generic|too
    network|not P1|no tier}'
  VERDICT: '{out|gone|obsolete|standard|needs|yes|ok|fine|why|scenario|can go}'
  WORDING_FAULT: '{typo|reword|duplicate|misspelled|vague|unclear|wordy|verbose|wording|jargon|marketing|filler|internal|internals|implementation|consistency|consistent|clearer|agreement|tense|plural|punctuation|naming|units|style|casing|capital|says
    nothing}'
  NOTHING_LOST: '{duplicate|duplicates|duplicated|dup|repeats|repeated|twice|redundant|leftover|left
    over|template|placeholder|guidance|pasted|empty|same as}'
  LOGIC: '{7|not|all|any|every|some|only|always|with|without|and|or|must|may|before|after}'
  DENIAL: '{not|no|never|cannot|can''t|isn''t|aren''t|doesn''t|don''t|won''t|shouldn''t}'
  ILLUSTRATION: '{example|e.g.|for instance|something like|along the lines|roughly|sketch|for reference|previous
    commit|originally|used to|alternatively}'
  PROPOSAL: '{suggest|suggested|suggestion|attempt|try|better|version|propose|proposed|apply|fix|change|update|replace|remove|add|should|how
    about}'
  IF_YOU_LIKE: '{if possible}'
  WITHDRAWAL: '{never mind|nvm|ignore this|on second thought|don''t apply|hold off|leave it as|fine as is|not yet|in a
    follow-up|no action|your call|up to you}'
  DITTO: '{ditto|idem|likewise|same here|see above|same goes|here too|also here}'
  SHORT_DITTO: '{same|again|similarly|consistency|and here}'
  ABOVE: '{above|before|line 7|previous comment|comment above}'
  AGREEMENT: '{+1|agree|agreed|i agree|yes|yep|sure|ok|ack|right|done|fixed|thanks|good catch|good point|makes sense|will
    do|will fix}'
  OBJECTION: '{not|never mind|but|however|though|instead|rather|actually|keep|if}'
  PING: '{@pat|cc|fyi|ptal|ping|thoughts|wdyt}'
  POINTER: '{left|few|some|minor|small|please|see|comment|comments|things|nits|notes|questions|inline|below|thanks}'
  APPROVAL: '{/lgtm|/approve}'
  RESOLVED: '{resolved}'
  KEEP_AS_IS: '{keep P1|keep it as is}'
  DISMISSAL: '{not|without|nothing|rather than|instead of}'
  IS_NOT_NEEDED: '{is not needed|isn''t needed}'
  BEFORE_A_NAME: '{the|under|in|an|each|every|of|from|for}'
  AFTER_A_NAME: '{section|list|item|items|entry|entries|heading|table}'
