# How testers write. In a form, `a|b` is either word, `[…]` is optional, `<name>` takes any words, and a name in
# capitals stands for one of `phrases`, or a class in verbs.py.
# <address>, <number>, <quote> and <word> take one token of that kind. Every example is run as a test.

phrases:
  THE: the, a, an, this, that, its, his, her, both, their, your, my
  IN: in, on, inside, within, under, from, at, into, next to, in front of, beside, for, of, among, via
  NEAR: BEFORE, BESIDE, follows, under, below, beneath, underneath, after
  BESIDE: next to, beside, alongside
  BEFORE: precedes, above, over, on top of, before, ahead of
  NTH: "[at] [the] first|second|third|last|top|bottom <item>"
  LEFT: leaves, leave, has left, away from
  ASCENDING: ascending, alphabetically, a-z, a to z, oldest|lowest|smallest first
  DESCENDING: descending, z-a, z to a, newest|latest|highest|largest first
  DIRECTION: "[,] [in] ASCENDING|DESCENDING [order]"
  CLICK: click, tap, press, hit, push, browser_click, left-click, follow, use, activate
  TYPE: TYPING, input, write, key in, put, provide, specify, insert, start typing
  SET: set, change, switch, update, edit, fill in, fill out, populate, complete, overwrite, replace, type in|into, TYPE
  OPERATE: COMMITTING, CREATING, DELETING, cancel, apply, confirm, continue, update, send, edit, export, preview, reset, close, start, run, copy
  SUPPLYING: filling, entering, typing, changing, picking, choosing, selecting, ticking, checking, giving, setting, adding, touching
  CHOOSE: select, choose, pick
  GO: >-
    navigate|go|browse|return|proceed|head|switch|move [directly|straight|back|over] to|into [:], open [up], reopen, visit,
    load, access, launch, request, start at|on|from, bring|pull|call up, point THE browser at|to
  SIGN_IN: log|sign in|on|into, login, signin, log-in, sign-in, logon, authenticate
  SIGN_OUT: log|sign out|off, logout, signout, log-out, sign-out
  RIGHT: valid, correct, registered
  WRONG: invalid, incorrect, wrong, unknown, unregistered, non-existent
  RIGHT_TOO: RIGHT
  WRONG_TOO: WRONG
  LOGIN: username, user name, login, email [address]
  PASSWORD: password
  NAMING: name, title
  BOTH: "[login|user|admin] credentials"
  VERIFY: CHECKING, make sure, see, notice
  PURPOSE: to HANDLING|COMMITTING|CREATING|DELETING|EDITING|READING|CHECKING|SIGNING|NAVIGATING|see|show|reveal|continue|explore|display|bring|get|launch|finish|load|jump|access|list
  EXAMPLE: "[,] e.g [.], [,] such as, [,] for example|instance [,], [,] like, [,] say, [,] namely"
  BOX: checkbox, check box, box, radio, radio button, radio option, toggle, switch
  DIALOG: "[THE] [browser|browser's|native|javascript] [confirmation|confirm] dialog|alert|prompt|popup|pop-up|modal|confirmation"
  IF_SHOWN: if [it|one|they] IS SHOWN, if prompted|asked|needed|necessary
  PERSON: "[THE] [current|same|test|signed-in|logged-in] HUMAN|SYSTEM, i, we, you, he, she, they"
  HUMAN: user|admin|administrator|visitor|guest|customer|tester|shopper|member|reader|operator|employee|person
  SYSTEM: browser|app|application|site|website|system|page|screen|shop|portal|ui
  AUXILIARY: is, are, am, was, were, gets, get, does, do, did, becomes, become, remains, remain, stays, stay, should, must, will, shall, can, has been, have been, has, have
  ADVERB: still, now, also, all, both, again, then, clearly, automatically, immediately, successfully, initially, already, currently
  LEAD_IN: now, here, afterwards, finally, in addition, as a result, further down, this time, as before
  NOT: not, never, no longer
  IS: "[ADVERB] [AUXILIARY] [ADVERB] [NOT] [be|been|become|remain|stay|get] [ADVERB]"
  SHOWN: >-
    visible, present, displayed, shown, rendered, listed, available, offered, presented, found, seen, there, included, attached, back, sits, stands, located, placed, waiting, filed, grouped, on offer,
    appear, appears, display, displays, show|shows [up], exist, exists, open, opens, opened, render, renders, load,
    loads, loaded, pop|pops|flashes up, reported, come|comes up|back, slide|slides|fades in|out|open, drops down, unfolds, revealed, on screen, in view, added, readable, viewable, provided, remains, remain
  GONE: nowhere, SHOWN nowhere, disappeared, vanished, hidden, absent, gone, removed, missing, invisible, disappear, disappears, vanishes, close, closes, closed, dismissed, filtered|left out, go|goes away, omitted, excluded
  SHOWS: >-
    CONTAINS, READS, shows, show, showing, displays, display, lists, list, offers, offer, has, have, presents, provides, renders, holds, keeps, retains, kept, retained, preserves, preserved, counts, carries, features, asks [for], indicates, [offers|has|contains|shows|provides] links to, greets [the] [user] with, sees, see, finds, find, notices, notice, consists of, comprises, names, gives, reports, exposes, reveals, asked for, offers|shows|gives me, told, offered, presented|greeted with, choose between|from
  CONTAINS: contains, contain, containing, includes, include, mentions, starts|begins|ends|starting|beginning|ending with
  READS: reads, read, reading, says, say, saying, states, stating, confirms, warns, asks, complains, answers, replies, adds, announces, equals, =, ==
  BECOMES: >-
    set|preset|pre-set|reset to, shown|displayed|listed|given|reported|recorded as, amounts|comes to, stands at, changes|changed|updates|updated|defaults|switches to,
    filled|prefilled|pre-filled|populated|pre-populated with, labelled, labeled, named, titled, marked [as], points to
  STATE: DISABLED, ENABLED, CHECKED, UNCHECKED, SELECTED, EXPANDED, COLLAPSED, REQUIRED, EMPTY, MASKED, FOCUSED, READONLY, EDITABLE, INVALID
  DISABLED: disabled, greyed|grayed [out], greyed-out, grayed-out, inactive
  ENABLED: enabled, clickable
  EDITABLE: editable
  CHECKED: checked, ticked, switched|turned|toggled on, on, pre-checked
  UNCHECKED: >-
    [left] unchecked|unticked, switched|turned|toggled off, off, unselected, deselected
  SELECTED: selected, preselected, pre-selected, active, highlighted, chosen, the active|selected|current one|tab
  EXPANDED: expanded
  COLLAPSED: collapsed
  REQUIRED: "[marked] [as] required|mandatory, a required|mandatory field"
  EMPTY: "[left] empty|blank, cleared"
  MASKED: masked, obscured, masks|hides [THE] [typed|entered] input|characters|text|value, masks|hides what is typed|entered
  FOCUSED: focused, has [the] focus
  READONLY: read-only, readonly, read only
  INVALID: "[marked|flagged] [as] invalid"
  SENT: >-
    redirected|redirects|transferred|sent|led|navigated|navigates|routed|routes|returned|returns|taken|sent|directed|forwarded|brought|goes|moves|redirect [back] to,
    lands|land|landed|arrives|arrive|ends|end [up] [back] on|at
  STAYS: stays|stay|remains|remain|kept|left|still|back on|at, on, at
  ADDRESS: >-
    [THE] [current|page|page's|browser|browser's|final|resulting] url|address|path|location|route [bar|path|query] [OF_PAGE],
    [THE] query string
  OF_PAGE: of the page, in the browser, in the [browser|browser's] address bar
  PAGE: page, screen, view
  NAMED_PAGE: dashboard, homepage, login|log-in|sign-in form, log|sign in form, 401|403|404|500 [error|forbidden|not] [found]
  WINDOW: browser [tab], document, tab, window
  SIGNED_IN: logged|signed in|on, logged-in, signed-in, authenticated
  SIGNED_OUT: logged|signed out|off, logged-out, signed-out, unauthenticated, anonymous
  NONE: no, neither
  LOGGED: "[IS] logged|thrown|reported|occur|occurs|SHOWN, in|on|during [the] [browser] console|load|page|network [load|tab]"
  SCRIPT: unhandled, uncaught, js, javascript, browser, console, script
  CODES: <number> [or|/ <other>]
  LIMIT: exactly, only, just, all, a total of, AT_LEAST, AT_MOST, OVER, UNDER
  AT_LEAST: at least
  AT_MOST: at most, up to
  OVER: more than
  UNDER: fewer|less than
  RELATED: attributed|belongs|belong to, marked [as], tagged|labelled|labeled [as|with]
  FAILS: "[THE] form|validation|submission|<action> IS fails|rejected|refused"
  PADDING: >-
    to|for the user|visitor|customer|shopper|reader, in total, that|which appears|opens, that|which IS shown|displayed, [,] among others [,],
    [,] among other things [,], clearly|prominently|plainly|visibly|explicitly|simply|promptly|instantly|additionally,
    likewise|nevertheless|accordingly|subsequently|consequently|therefore|indeed|directly|merely|duly,
    continues|continue to, on top of the page, for the first time, once more|again, right now, at this point
  INFERENCE: >-
    confirming|indicating|signalling|signaling|proving|meaning, which confirms|indicates|means|proves, to confirm|indicate,
    for taking|adding|creating|entering|removing|deleting|editing|searching|returning|going|choosing|switching|filtering
  TOLD: told, informed, warned, asked, prompted, notified, alerted, reads, read
  # Whoever does one of these is the user, whatever a line calls them.
  PERSONAL: sees, see, lands, land, arrives, arrive, told, warned, notified, logged, signed
  FORM: "[THE] form|server|dialog"
  ANSWERS: responds, answers, replies, redisplayed, re-displayed, reloads, comes back, SHOWN again
  END: first, last
  TYPED: "[THE] entered|typed|search value|values|text|term|query, [THE] value|text that was entered|typed, what was|i entered|typed"
  TELLS: says, tells [the user], tells me, shows, indicates, confirms, reports, states
  EQUALS: is [ADVERB], reads, says, shows, displays, equals, should|must be|read
  PIECE: "[search] term, [query] parameter, string, substring, slug, path, segment, word, words, phrase, fragment"
  KEPT: remains, stays, is still, is [still] retained|kept|preserved|pre-filled|prefilled
  INSTEAD: instead of, in place of, rather than
  HEADING: heading, title, headline
  TITLED: titled, entitled, headed, with|under the HEADING
  CURRENT: default, selected, current, initial, preselected, chosen
  FLAWLESS: without [any] errors|error, with no errors
  ASIDE: >-
    by default, as expected, to the user|visitor, anywhere, anymore, any more, at all, as well, too, again, instead, straight|right away, at once,
    [anywhere] on|in [the] page|screen|ui

words:
  # Before or after a label, these say something that the label's presence does not prove.
  claims: >-
    no not never none without only each every any other another same different more less fewer most few several many
    multiple some one two three single duplicate correct correctly proper properly right wrong valid expected
    appropriate matching relevant previous old original updated changed sorted ordered black white
    bold italic large small big highlighted underlined disabled enabled checked unchecked
    selected active inactive hidden empty required optional visible displayed shown listed present broken working
    is are was were be been has have does do can cannot should must will shows show displays contains contain appears
    and but or nor if unless when while until after before once then so because than that which who it they them
    in on at to of for from with by as into under above below over near next between
  # Between a page's names, these say no more than that they are there, or stand together.
  neutral: >-
    the a an its their this his her , : there is are has have be can now still also again in on at of for to with as by
    shown displayed listed visible present offered marked attributed picked chosen seen found
    shows show displays lists names mentions gives carries holds includes contains belongs costs uses appears appear
    together stays remains offers points sees see show display list offer include contain find finds i we you she he user
    given give presented present provided provide reported reports report states exists exist remain continues visibly
    able see seen view read notice observe way means through via both all customer visitor shopper administrator
    tester guest member me us my our your you they should must will shall was were been being get gets receives
    comprises consists featuring including holding carrying bearing reading labelled labeled named called
    am and between it appearing sits stands provides presents features available rendered displaying showing listing
    containing under inside within among
  # With one of these, a line speaks of what a list offers, and not of what is chosen.
  offering: offers offer offered option options choice choices lists list listed contains includes include available choose among
  # A line with one of these may be true although what it names is not there.
  hedges: >-
    if or unless either may might could e.g such like equivalent similar optional optionally otherwise when while until
    before during hover hovering scrolling briefly depending whichever
  # A value with one of these is described, not given.
  describing: >-
    a an the any some valid invalid correct incorrect wrong existing non-existent random unique same different another
    long short partial characters chars empty blank data value values text something
  # These may stand before any label.
  harmless: friendly short brief usual familiar standard corresponding respective summary dedicated separate control new main newly created user item items entry entries row rows result results card current own entered typed name text label value title data following confirmation question prompt
  # In a description of a control, these are seldom in its markup.
  vague: new main user bar small little tiny big large round
  # These only say that a text is a message, or what its tone is.
  messages: >-
    error success warning validation confirmation toast inline flash alert notification info help helper status banner
    empty state empty-state
  # At the start of a sentence, these describe a control as often as they quote it.
  purposes: submit search close login logout sign log back menu filter upload delete edit add remove email pagination next previous
  # What may stand before a status code.
  response: >-
    the page response request endpoint get server api http status code is returns return responds loads answers with
    should be a an : = of has gives application site
  # A clause with one of these may deny what it names.
  denying: >-
    no not never nowhere nothing none neither nor without gone disappear disappears disappeared vanish vanishes vanished
    removed hidden hides absent missing lacks omits excludes instead rather replaced replaces deleted dropped closes leaves
  # Labels may hold these.
  joining: a an the and or to of in on as for with by up out my your all this new

# Labels with these words mean the same. Each is a pattern, and the first of a line stands for the rest.
synonyms:
  - login|log[ _-]?[io]n|sign[ _-]?[io]n
  - logout|log[ -]?o(?:ut|ff)|sign[ -]?o(?:ut|ff)
  - register|registration|sign[ _-]?up
  - username|user name
  - email|e-mail
  - add|create|new|plus
  - delete|remove|erase|trash
  - edit|change|modify|update|pencil
  - search|find
  - cart|basket|bag
  - view|show|see|visit
  - settings|preferences|gear|cog
  - continue|proceed|keep
  - submit|send
  - more|(?:three|3)[ -]dots?|dots|kebab|ellipsis|overflow
  - repository|repos?
  - arrow|caret|chevron
# A label with one of a pair is no rewording of a label with the other.
opposites: >-
  first last, next previous, min max, minimum maximum, yes no, start end, import export, enable disable, billing shipping,
  up down, on off, add delete, login logout, old add, accept reject, open close, view hide

ordinals: { first: 1, 1st: 1, top-most: 1, second: 2, 2nd: 2, third: 3, 3rd: 3, last: -1 }
numbers: zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty
modifiers: { ctrl: Control, control: Control, shift: Shift, alt: Alt, cmd: Meta }
keys:
  { enter: Enter, return: Enter, esc: Escape, escape: Escape, tab: Tab, space: Space, backspace: Backspace,
    up: ArrowUp, down: ArrowDown, left: ArrowLeft, right: ArrowRight, arrowup: ArrowUp, arrowdown: ArrowDown }

# What testers call each kind of element.
nouns:
  button: button, btn, cta, icon, icon button, action
  link: link, hyperlink, menu item, menu entry, menu option, nav item, navigation link
  tab: tab
  field: >-
    field, input, input field, input box, text field, text box, text area, textbox, textarea, box, editor, dropdown,
    drop-down, dropdown list, select, selector, combobox, picker, placeholder, spinbutton
  checkbox: checkbox, check box, radio button, radio, radio option, toggle, switch
  option: option, suggestion, choice
  heading: heading, page heading, headline, title, page title, page header, h1, h2, h3
  column: column, headers, column header, column heading, table header
  image: image, avatar, logo, picture, photo, thumbnail
  text: >-
    message, text, error, warning, notice, alert, toast, notification, banner, hint, confirmation, snackbar, flash,
    empty state, empty-state, note, tooltip, summary line, status line, status bar, message bar, error bar, confirmation bar, success bar,
    green bar, red bar
  element: >-
    section, panel, label, badge, header, caption, menu, filter, widget, item, entry, element, control, row, card,
    sidebar, table, list, dialog, modal, popup, pop-up, modal dialog, modal window, dialog box, dialog window, pop-up window, popup window, drawer, form, fieldset, module, group, tag, chip, tile,
    breadcrumb, counter, value, block, area, footer, toolbar, grid, navigation, nav, navbar, pagination, pager

# A step's clause, with its verb in the imperative. The first group that fits is its meaning.
steps:
  sign-in:
    forms: ["SIGN_IN [<who>]"]
    examples: { "The user logs in as admin": "sign-in as admin", "Log in with a wrong password": unknown }
  sign-out:
    forms: ["SIGN_OUT [again] [of|from|via|using|through <site>]"]
    examples: { "Log out of the shop": sign-out }
  credentials:
    forms:
      - TYPE|fill [in] [THE] RIGHT|WRONG LOGIN|PASSWORD|BOTH [and [THE] [RIGHT_TOO|WRONG_TOO] PASSWORD] [in|into <where>]
      - TYPE|SIGN_IN [with] [the] LOGIN <login> and [the] PASSWORD <secret>
    examples:
      "Enter valid credentials": "fill 'login' field? {{ACCOUNT_LOGIN}}; fill 'password' field? {{ACCOUNT_PASSWORD}}"
      "Sign in with username ghost and password nope": "fill 'login' field? ghost; fill 'password' field? nope; press Enter"
      "Type a valid email and a wrong password": "fill 'login' field? {{ACCOUNT_LOGIN}}; fill 'password' field? not-the-password"
  home:
    forms: ["GO [the] home|start|landing|main|front page", "GO [the] homepage|site|website|application|app"]
    examples: { "Open a browser and go to the home page": wait; open }
  back:
    forms: ["go|navigate back [to the previous page] [in the browser]", "CLICK [the] browser|browser's back [button]"]
    examples: { "Press the browser's back button": back }
  reload:
    forms: ["reload|refresh [the] [current] [page|browser]", "press f5"]
    examples: { "Refresh the page": reload }
  accept:
    forms: ["accept|confirm|acknowledge|approve [in] DIALOG", "agree to DIALOG", "accept|confirm [THE] deletion|removal|action [in DIALOG]"]
    examples: { "Accept the browser confirmation": accept }
  dismiss:
    forms: ["dismiss|cancel|close|decline|reject DIALOG", "dismiss|close THE <name> dialog|popup|pop-up|modal"]
    examples: { "Dismiss the dialog": dismiss, "Close the welcome dialog if it pops up": dismiss if shown }
  press:
    forms:
      - press|hit [the] <key> [key] [PURPOSE|IN|again [<why>]]
      - submit [<form>] with|by [pressing] [the] <key> [key]
      - submit|run|start the search
    examples: { "[KEY] press [Enter]": press Enter, "Hit the Escape key to close it": press Escape, "Press Ctrl+K": press Control+k }
  hover:
    forms: ["hover [the mouse] [over|on] <what> [PURPOSE <why>]", "move the mouse|pointer|cursor over|to <what>", "mouse over <what>"]
    examples: { "Hover over 'Account' to open its menu": "hover 'Account'" }
  untick:
    forms:
      - uncheck|untick|deselect|unselect <what>
      - toggle|switch|turn|set <what> [to] off
      - switch|turn|toggle off <what>
      - disable|clear <what> BOX
      - disable [the] <quote> [option|setting]
    examples: { "Toggle 'In stock' checkbox to OFF": "untick 'In stock' checkbox" }
  tick:
    forms:
      - tick <what>
      - toggle|switch|turn|set <what> [to] on
      - switch|turn|toggle on <what>
      - check|enable|mark|CHOOSE <what> BOX
      - check|enable|mark|CHOOSE [the] BOX [labelled|labeled] <what>
      - tick|check|enable|mark|CHOOSE [the] BOX IN <row>
      - check|enable <name>
      - check|enable [the] <quote> [option|setting]
      - put a tick|check in <what>
    examples:
      "Check 'Remember me'": "tick 'Remember me' checkbox"
      "Tick 'Mon', 'Tue' and 'Wed'": "tick 'Mon' checkbox; tick 'Tue' checkbox; tick 'Wed' checkbox"
      "Check Remember me": "tick 'Remember me' checkbox?"
      "Select the Public radio button": "tick 'Public' checkbox"
  search:
    forms:
      - search [for] <value> [in|using|with <what>]
      - search <things> for <value>
      - look for <value> in|using|with the search [<what>]
      - use the search [<what>] to find|look|search [for] <value>
    examples:
      "Search for 'tea'": "fill 'search' field? tea; press Enter"
      "Use the search box to look for tea": "fill 'search' field? tea; press Enter"
  double-click:
    forms: ["double-click|dblclick [on] <what> [PURPOSE <why>]"]
    examples: { "Double-click the file 'a.txt'": "double-click 'a.txt'" }
  right-click:
    forms: ["right-click [on] <what> [PURPOSE <why>]"]
    examples: { "Right-click 'a.txt' to open its menu": "right-click 'a.txt'" }
  click:
    forms:
      - CLICK in|into|inside <what>
      - CLICK [on] the title|name|link of|to <what>
      - CLICK [on] <what> [again] [PURPOSE|without [<why>]]
      - CLICK [on] <what> [,] leaving|keeping <why>
      - CLICK [on] [the] <quote> [button|link|icon] to <why>
      - expand|unfold|collapse|toggle|answer|focus <what> [PURPOSE <why>]
      - <why> by clicking|pressing|tapping [on] <what>
      - submit|confirm|save|close|dismiss|back|continue [<why>] with|using|via <what>
      - open <why> with|using <what>
      - <what> is clicked|pressed|tapped
    examples:
      "The user clicks 'Save'": "click 'Save'"
      "Click Datasets in the sidebar": "click 'Datasets' @the sidebar"
      "In the archive row, click Delete": "click 'Delete' @the archive row"
      "Click 'OK' to store the tea": "click 'OK'"
      "Click 'Copy', leaving the values as they are": "click 'Copy'"
      "Open the bill Paid twice": "click 'Paid twice'?"
      "Click 'Add' twice": unknown
      "Click on Admin and then on Users": "click 'Admin'; click 'Users'"
      "Once the list has loaded, click Add": "wait; click 'Add'"
      "Using the sidebar, click Reports": "click 'Reports' @the sidebar"
      "Without picking a size, click 'Add'": "click 'Add'"
      "Close the dialog with Cancel": "click 'Cancel'"
      "click the close button": "click 'close' button?"
      "Press the “Save and continue” button": "click 'Save and continue' button"
      "click 'Accept' if it is shown": "click 'Accept' if shown"
      "click 'Accept' if the total is right": unknown
      "click 'Reset' or 'Clear'": unknown
  # Whatever else it says of a quoted label only helps to find it.
  click-at:
    forms: ["CLICK|CHOOSE [on] [THE] [<sort>] <quote> [button|link|icon|tab] NEAR|located|shown|displayed|that|which|at|to <place>"]
    examples: { "Click 'More' underneath 'Teas'": "click 'More' @'Teas'", "Click 'Search' below the form": "click 'Search'" }
  open:
    forms: ["GO <where>", "is|am|are on|at <where>", "TYPE <where> [straight|directly] in|into the address|url bar"]
    examples:
      "[NAV] 2. Go to the basket page at {{FRONT_URL}}/cart.": open {{FRONT_URL}}/cart
      "Open the user list (/admin/users/)": open /admin/users/
      "Navigate to /orders and click 'Export'": "open /orders; click 'Export'"
      "[NAV] {{ADMIN_URL}} — log in as admin": open {{ADMIN_URL}}; sign-in as admin
      "Visit {{FRONT_URL}} as a guest": sign-out; open {{FRONT_URL}}
      "Navigate to any product page on {{FRONT_URL}}": open {{FRONT_URL}}; unknown
      "[NAV] {{FRONT_URL}}/orders/{id}": unknown
      "Under Teas, click Add": "click 'Add' @Teas"
      "[NAV] Settings > Users": "click 'Settings'?; click 'Users'?"
      "Given I am on {{FRONT_URL}}/cart": open {{FRONT_URL}}/cart
      "Open /orders without logging in": sign-out; open /orders
      "Type /orders into the address bar": open /orders
      "Switch to the Tasks tab": "click 'Tasks' tab"
  select:
    forms:
      - CHOOSE <what> :|= <value>
      - CHOOSE <value> from|in|as|for|under <what>
      - filter|sort [<things>] by <value>
      - CHOOSE <value>
    examples:
      "Select 'Belgium' from the 'Country' dropdown": "select 'Country' field Belgium"
      "From the Action dropdown choose 'Delete'": "select 'Action' field Delete"
      "Pick Logout": "select 'Logout' option"
  clear:
    forms: ["clear|erase|delete|remove the text|contents|value in|of|from <what>", "clear|empty [out] <what>"]
    examples: { "Clear the 'Name' field": "fill 'Name' field" }
  form:
    forms: ["fill|complete [in|out] [THE] [<name>] form|dialog with|: [:] <pairs>"]
    examples: { "Fill in the form with Name 'Bob' and City 'Ghent'": "fill 'Name' field Bob; fill 'City' field Ghent" }
  fill:
    forms:
      - TYPE [in] a|an <what> EXAMPLE|, <quote>
      - change|switch <what> from <old> to <value>
      - SET <what> :|= <given>
      - replace|change|overwrite the text|value|content|contents in|of <what> with|to <value>
      - TYPE [in] <value> in|into|as|for <what>
      - SET <what> with|to|as <value>
      - give it|THE [<thing>] the <what> <given>
      - NAMING it <given>
      - NAMING THE <thing> <given>
      - TYPE [in] <quote>
      - SET <what> <value>
    examples:
      "Fill 'City': Den Haag, 'Zip' = 9000": "fill 'City' field Den Haag; fill 'Zip' field 9000"
      "She enters {{USER_EMAIL}} into the Email field and presses Enter": "fill 'Email' field {{USER_EMAIL}}; press Enter"
      "Fill 'Title': Add a timer": "fill 'Title' field Add a timer"
      "[ACT] Username: ann": "fill 'Username' field? ann"
      "fill 'Name' with a very long text": "fill 'Name' field"
      "In the Name field enter Bob": "fill 'Name' field Bob"
      "Enter 'Hello' as title": "fill 'title' field? Hello"
      "Fill in Name: Bob, City: Ghent": "fill 'Name' field Bob; fill 'City' field Ghent"
      "Enter Ann as First name and Lee as Last name": "fill 'First name' field Ann; fill 'Last name' field Lee"
      "Give the page the title 'Teas'": "fill 'title' field? Teas"
      "Name the project Apollo": "fill 'Name' field? Apollo"
      "In the Login box, type ann as the user name": "fill 'user name' field? ann"
      "Enter a title, e.g. 'Teas'": "fill 'title' field? Teas"
      "Change Priority from Low to High": "fill 'Priority' field High"
      "Type 'x' into the filter box under 'Teas'": "fill 'box' field? @'Teas' x"
      "Set Value to 7": "fill 'Value' field 7"
  submit:
    forms: ["submit|send [THE] [<what>] form [without <why>]", "submit [it]"]
    examples: { "Submit the sign-up form": submit }
  wait:
    forms:
      - wait [for] <number> s|sec|secs|second|seconds [<why>]
      - wait [for|until] [<claim>]
      - open|launch|start THE [web] browser
      - let <why> load|loading|finish|settle
      - leave|keep <what> empty|blank|unchanged|unchecked|unticked|untouched|alone|is|are|default|defaults
      - leave|keep|accept [THE] default|defaults [<what>]
      - leave|keep <what> at|as [its|their] <value>
      - do not fill|enter|type|change|touch|tick|select|choose [<what>]
      - once|when|after <what> [has|have] IS SHOWN|ready|appeared
    examples: { "Wait 2 seconds": wait 2, "Leave 'Phone' empty": wait, "Don't change anything else": wait }
  expect:
    forms: ["verify|check|ensure|assert|validate|expect [that] <claim>", "confirm|observe|note that <claim>", "make sure [that] <claim>", "[should] see <claim>"]
    examples: { "Check that the basket is empty": expect }
  look:
    forms: ["READING|observe|inspect|review|examine|scroll [<what>]", "take a screenshot [<what>]"]
    examples: { "Scroll to the footer": wait }
  # `Save the changes`: the control that is named after the verb, if the page has one.
  operate:
    forms: ["OPERATE [<what>]"]
    examples: { "Save the changes": "click 'Save'?", "Edit the tea 'Assam'": "click 'Edit'? @the tea 'Assam'" }

# Roundabout assertions, each with its plain wording. That is read first, and may have a paraphrase of its own.
# A denied line fits only where the wording keeps {IS} or {NOT}. <why> is left out only after a name.
paraphrases:
  "<things> AUXILIARY [ADVERB] [NOT] on [the] page|screen": "{things} is {NOT} shown"
  "<one> ASIDE": "{one}"
  "<one> PADDING [<two>]": "{one} {two}"
  "<one> [,] INFERENCE <why>": "{one}"
  "<holder> IS SHOWN [,] confirming|indicating|saying|stating|explaining|warning|informing|telling [the user] that <words>": "{holder} {IS} says that {words}"
  "<one> FLAWLESS": "{one}; no error message is shown; no console errors"
  "[the] PAGE IS SHOWN": "the page loads"
  "<one> [,] as well as <two>": "{one} and {two}"
  "<one> SHOWS [the] PIECE <value>": "{one} {SHOWS} {value}"
  "[the] [PIECE] <quote> KEPT in <holder>": "{holder} contains {quote}"
  "<things> IS SHOWN in|on|for each|every <item>": "each {item} has {things}"
  "<holder> IS SHOWS <one> followed by <two>": "{holder} shows {one}; {one} comes before {two}"
  "[the] list|table|results starts|start|begins|begin with <things>": "{things} is the first item"
  "<things> comes|come END": "{things} is the {END} item"
  "<one> in a grid|list": "{one}"
  "several|multiple <noun> IS SHOWN": "more than 1 {noun} {IS} {SHOWN}"
  "[the] page reloads|refreshes and SHOWS <things>": "I see {things}"
  "PERSON IS TOLD that <words>": "the page says that {words}"
  "[<one>] the [detail|details] page of|for <name> [SHOWN]": "{one} the {name} page {SHOWN}"
  "<things> IS SHOWN at a price of <value>": "{things} {IS} shown with {value}"
  "<one> [,] namely <two>": "{one}: {two}"
  "<one> [,] whereas <two>": "{one}; {two}"
  "<one> , so <two>": "{one}; {two}"
  "<one> SHOWN <two> ,|;|and|but [and|but] <things> is|are not": "{one} {SHOWN} {two}; {things} is not {SHOWN}"
  "<one> SHOWN ,|;|and|but [and|but] <things> is|are not": "{one} {SHOWN}; {things} is not {SHOWN}"
  "<one> together|along with its|their <two>": "{one} with its {two}"
  "<things> IS SHOWN together|along with <quote> [<rest>]": "{things} and {quote} {rest} {IS} {SHOWN}"
  "<holder> SHOWS <one> together|along with <two>": "{holder} {SHOWS} {one} and {two}"
  "THE <word> IS PERSONAL <rest>": "the user {IS} {PERSONAL} {rest}"
  "THE [<word>] form IS READS|reports <quote>": "the message {quote} {IS} shown"
  "<holder> containing|naming|mentioning <quote> IS SHOWN": "{holder} {IS} contains {quote}"
  "<things> IS SHOWN at|by THE <holder> field": "{things} {IS} shown next to the {holder} field"
  "<things> starts|start [out|off] STATE": "{things} is {STATE}"
  "<holder> IS SHOWS <things> among its columns": "{holder} {IS} shows the columns {things}"
  "the only row|item|entry|result [SHOWN] is <things>": "only {things} is listed"
  "<things> can be picked|chosen from|in <holder>": "{holder} offers {things}"
  "<one> and its <word> <quote>": "{one}; its {word} is {quote}"
  "[the] WINDOW IS TITLED <quote>": "the window title {IS} {quote}"
  "the tab IS says|say <quote>": "{quote} is {NOT} shown"
  "<holder> field IS complains|warns|reports <quote>": "{quote} is {NOT} shown next to {holder} field"
  "the dialog's|modal's <things> IS STATE": "{things} {IS} {STATE} in the dialog"
  "<holder> field IS flagged|marked with <quote>": "{quote} {IS} shown next to {holder} field"
  "<things> IS recorded": "{things} {IS} shown"
  "<things> IS one|among [of] them": "{things} {IS} listed"
  "[<one>] a link to <name>": "{one} the {name} link"
  "<one> SHOWS both <two>": "{one} {SHOWS} {two}"
  "[a|an|the] [<why>] PAGE TITLED <value> IS SHOWN": "the page {IS} titled {value}"
  "<holder> IS SHOWS <value> as the CURRENT option|value|choice": "{holder} {IS} set to {value}"
  "<things> IS among|one [of] the choices|options": "{things} {IS} offered"
  "[LIMIT] <number> <noun> was|were found": "there are {LIMIT} {number} {noun}"
  "[<one>] the bar|strip at the [very] top [of the page] [<two>]": "{one} the header {two}"
  "it IS possible to see|find|read <things>": "I see {things}"
  "PERSON IS TOLD [with|that|to] [confirm] [:] <quote>": "the message {quote} is shown"
  "PERSON|FORM IS ANSWERS with <things>": "I see {things}"
  "there IS no sign|trace|mention of <things>": "{things} is not shown"
  "nothing called|named <things> IS SHOWN": "{things} is not listed"
  "no row|entry|item|result SHOWS <things>": "{things} is not listed"
  "<things> IS part|one of <holder>": "{things} {IS} in {holder}"
  "<things> IS among|amongst <holder>": "{things} {IS} in {holder}"
  "<things> IS SHOWN END": "{things} {IS} the {END} item"
  "<new> IS SHOWN INSTEAD <old>": "{new} is shown; {old} is not shown"
  "PERSON IS SHOWS <new> INSTEAD <old>": "{new} is shown; {old} is not shown"
  "<old> IS replaced by|with <new>": "{new} is shown; {old} is not shown"
  "[the] [total] number|count of <noun> [SHOWN] [IN <holder>] EQUALS [LIMIT] <number>": "there are {LIMIT} {number} {noun} {IN} {holder}"
  "[the] row|item|result count EQUALS [LIMIT] <number>": "there are {LIMIT} {number} rows"
  "[LIMIT] <number> <noun> IS SHOWN :|, <things>": "there are {LIMIT} {number} {noun}: {things}"
  "[the] [main] HEADING of|on|in <holder> EQUALS <value>": "{holder} is titled {value}"
  "[the] dialog's|modal's HEADING EQUALS <value>": "the dialog is titled {value}"
  "<value> IS [SHOWN] as [the] [page|main] HEADING": "the page {IS} titled {value}"
  "PERSON IS SHOWS [the] [<why>] <quote> as the [page|main] HEADING": "the page {IS} titled {quote}"
  "<holder> TITLED <value> IS SHOWN": "{holder} {IS} titled {value}"
  "<holder> IS SHOWN TITLED <value>": "{holder} {IS} titled {value}"
  "[the] title of the WINDOW <rest>": "the window title {rest}"
  "PERSON IS SENT|STAYS a url|address|page [that|which|whose|with] [url|address] <rest>": "the URL {rest}"
  "a|an STATE <things> IS SHOWN": "the {things} {IS} {STATE}"
  "<things> can [NOT] be clicked|pressed": "{things} is {NOT} enabled"
  "[the] [CURRENT] value of|in|for <holder> EQUALS <value>": "{holder} is set to {value}"
  "[the] CURRENT <holder> EQUALS <value>": "{holder} is set to {value}"
  "[the] options|choices|entries of|in <holder> include [:] <things>": "{holder} offers {things}"
  "[the] options|choices|entries of|in <holder> are [:] <one> ,|and <two>": "{holder} offers {one}, {two}"
  "[the] counter|count|badge|number IN <holder> IS [SHOWS] <number>": "{holder} {IS} shows a count of {number}"
  "<things> IS SHOWN in a|an table|list with <columns>": "the {things} table has {columns}"

# An assertion's clause. Every form that fits is tried on the page, which decides between them.
assertions:
  console:
    forms:
      - "[there are] no SCRIPT [SCRIPT] [SCRIPT] error|errors|exception|exceptions [LOGGED] [LOGGED] [LOGGED]"
      - no errors [LOGGED] in [the] [browser] console
      - "[the] [browser] console has|shows no errors"
  network:
    forms:
      - no failed|failing [network] requests [LOGGED] [LOGGED]
      - no network errors [LOGGED] [LOGGED]
      - no 4xx/5xx|4xx [or|/ 5xx] [network] [requests|responses|errors] [LOGGED] [LOGGED]
  status:
    forms: ["[<before>] CODES [ok|created|forbidden|unauthorized|not|no|bad] [found|content|request] [response|status] [code] [IS returned]"]
  url:
    forms:
      - ADDRESS IS CONTAINS|has|have|matches <value>
      - ADDRESS IS ends|end|ending [with|in] <ending>
      - ADDRESS IS [READS|BECOMES|shows|displays|:] <address>
      - "[PERSON|ADDRESS] IS SENT|STAYS [the] [url|address|path] [<name> at] <address> [PAGE]"
      - "[PERSON] IS SENT|STAYS <name> ,|( <address> [)]"
      - "THE <word> IS SENT|STAYS [<name> ,|at] <address>"
      - "<address> IS opens|opened|loads|loaded"
      - "[PERSON] IS LEFT <address>"
  unchanged:
    forms: ["ADDRESS does not change", "ADDRESS IS unchanged", "ADDRESS IS the same"]
  loads:
    forms: ["[the] PAGE [should] loads|load|opens|open [successfully]"]
  title:
    forms: ["[the] [WINDOW] [page] title IS [SHOWS|BECOMES] [:] <value>"]
  titled:
    forms: ["<holder> IS TITLED <things>"]
  session:
    forms:
      - "[PERSON] IS SIGNED_IN|SIGNED_OUT [successfully] [as <who>] [with a valid session]"
      - "[the] login|sign-in|authentication IS successful|succeeds"
  page:
    forms:
      - "[PERSON] IS SENT|STAYS [THE] <name> [PAGE]"
      - "[THE] <name> PAGE IS SHOWN|GONE|returned"
      - "[THE] NAMED_PAGE IS SHOWN|GONE|returned"
      - "access IS denied|refused with [THE] NAMED_PAGE"
      - "PERSON IS asked|prompted to <name>"
      - "PERSON IS sees|see|gets|get|shows|displays|receives [THE] <name> PAGE"
      - "PERSON IS sees|see|gets|get|shows|displays|receives [THE] NAMED_PAGE"
  state:
    forms: ["[NONE] <things> IS STATE", "<things> IS SHOWN|marked [as] STATE", "<things> IS STATE IN <holder>"]
  kept:
    forms: ["<things> IS keeps|keep|retains|retain|holds|preserves|shows|contains TYPED"]
  meaning:
    forms: ["<holder> IS READS|explains|indicates|tells|informs|suggests [the] [user|me] that <words>", "<holder> READS <words>"]
  each:
    forms: ["each|every <item> IS SHOWS|RELATED <things>", "all <item> IS SHOWS <things>"]
  only:
    forms: ["only <things> IS SHOWN|remains|remain [IN <holder>]", "<holder> IS SHOWS only|just <things>", "<things> IS the only <item> [SHOWN]"]
  sorted:
    forms: ["[<holder>] IS [SHOWN] sorted|ordered [DIRECTION] by <column> [DIRECTION]"]
  order:
    forms:
      - "<subject> IS [SHOWN|come] in the|this [following] order [:|,] <things>"
      - "<things> IS SHOWN|come [,] in this|that order"
      - "<holder> IS SHOWS <things> [,] in this|that order"
  position:
    forms: ["[there|PERSON] IS [SHOWS] <things> IS [SHOWN|comes|come] NEAR <landmark>"]
  cell:
    forms:
      - "<row> <column> IS [SHOWS|BECOMES] <value>"
      - "<column> of|for <row> IS [SHOWS|BECOMES] <value>"
      - "<row> IS SHOWS|uses|SHOWN|RELATED [with] <column> [of|:|as] <value>"
      - "<row> IS SHOWS|SHOWN [with] <value> [as|in|under] <column>"
      - "<row> IS <column> by|to|on <value>"
      - "<holder> IS SHOWS <row> of|with <column> <value>"
  presence:
    forms:
      - "[NONE] <things> IS SHOWN|GONE [IN|to <holder>]"
      - "<things> IS [SHOWN] [as] NTH"
      - "NTH IS <things>"
      - "one of <holder> IS [called|named] <things>"
      - "FAILS with <things>"
      - "[NONE] <things> IS in|on|inside|under|within|at <holder>"
      - "[NONE] <things> IN <holder> IS SHOWN|GONE"
      - "there IS [NONE] <things> [IN <holder>]"
      - "IN <holder> , [NONE] <things> IS SHOWN|GONE"
      - "IN <holder> , there|PERSON IS [SHOWS] [NONE] <things>"
      - "there|PERSON IS [SHOWS] THE <holder> with <things>"
      - "<holder> with <things> IS SHOWN"
      - "PERSON IS SHOWS|shown|gets|receives [:] [NONE] <things> [IN <holder>]"
      - "<holder> IS SHOWN with|showing|containing|listing|READS|: [:] [NONE] <things>"
      - "<holder> IS SHOWS [:] [NONE] <things>"
      - "<holder> IS SHOWS [the] [following] <noun> : <things>"
      - "<holder> IS SHOWS [LIMIT] <number> <noun> :|, <things>"
      - "there IS [LIMIT] <number> <noun> :|, <things>"
      - "<holder> [are|is] : <things>"
      - "<noun> are <things>"
      - "[NONE] <things>"
      - "<number> <noun> [only|found] :|, <things>"
  value:
    forms:
      - "<holder> IS [SHOWS|BECOMES] [:] <value>"
      - "<value> IS selected|preselected|chosen in|as|for|under <holder>"
      - "<holder> IS on|at <value>"
      - "<whole> IS SHOWS <holder> as <value>"
      - "<holder> IS has|shows <value> selected|preselected|chosen"
      - "<holder> IS SHOWS [a] count|badge [of] <value>"
      - "<holder> IS SHOWS [the] value|text [of] <value>"
