# The parts of a page: what testers call each, and the roles and the last words of class names that mark it.
regions:
  header: { nouns: header navbar topbar masthead, roles: banner, heads: header navbar topbar masthead }
  navigation: { nouns: navigation nav, roles: navigation menubar tablist, heads: nav navbar navigation sidebar sidenav }
  sidebar: { nouns: sidebar rail sidenav, roles: complementary, heads: sidebar aside sidenav rail }
  footer: { nouns: footer, roles: contentinfo, heads: footer }
  dialog: { nouns: window dialog modal popup pop-up drawer overlay popover, roles: dialog alertdialog, heads: modal dialog popup drawer }
  menu: { nouns: menu dropdown drop-down submenu suggestions, roles: menu menubar listbox navigation, heads: menu dropdown }
  table: { nouns: table, roles: table grid treegrid, heads: "" }
  form: { nouns: form, roles: form, heads: form }
  toolbar: { nouns: toolbar, roles: toolbar, heads: toolbar }
  pagination: { nouns: pagination pager paginator, roles: "", heads: pagination pager paginator paging navigation }
  breadcrumb: { nouns: breadcrumb breadcrumbs, roles: "", heads: breadcrumb breadcrumbs }

# Menus at the top of a page that have no label: what testers call each, and the words in its markup, the surest first.
unlabelled_menus:
  - { said: user account profile avatar username, marks: [avatar, user account profile] }
  - { said: main hamburger burger navigation, marks: [hamburger burger bars toggler, menu sidemenu] }

# Nouns for the whole page, for some part of its content, and for one of a list's items.
whole: page screen view ui site app application system dashboard homepage
loose: >-
  listing library catalog catalogue overview directory explorer tree workspace canvas report
  grid gallery list lists results result area section panel bar content body summary counter count state widget feed block box pane details
items: row card item entry tile line

messages:
  roles: alert alertdialog status
  heads: >-
    toast alert flash message messages notification snackbar notice banner feedback error errors errorlist errornote
    messagelist success warning callout
  error: error errors errorlist errornote danger negative invalid failure
  success: success positive ok
  warning: warning warn

# A message of each tone is taken to have this colour.
colours: { green: success, red: error, yellow: warning }

# Words that turn a message into its opposite.
denials: no not never cannot t unable failed fail fails failure without nothing none neither unsuccessful unsuccessfully
trouble: error invalid incorrect wrong failed fail required cannot unable denied must

# What bears out a tester's noun: a role, a word of a class, or a look. `in-group`: those of its holders count too.
# Any other noun, such as `section`, says nothing that a page could deny.
nouns:
  - { nouns: "button, btn", roles: button combobox menu, classes: btn button, looks: boxed wordless }
  - { nouns: "icon, icon button", roles: img, classes: icon, looks: pictured wordless }
  - { nouns: "link, hyperlink", roles: link menuitem, classes: link, looks: flat }
  - { nouns: tab, roles: tab tablist navigation, classes: tab tabs tabular nav, looks: one-of, in-group: true }
  - nouns: dropdown, drop-down, dropdown list, select, combobox
    roles: combobox listbox menu button
    classes: dropdown select
    in-group: true
  - { nouns: "menu, option", roles: menu menuitem option radio checkbox combobox button navigation, classes: menu dropdown, in-group: true }
  - { nouns: "checkbox, check box", roles: checkbox switch menuitemcheckbox }
  - { nouns: "radio, radio button, radio option", roles: radio menuitemradio }
  - { nouns: "badge, chip, tag", roles: status, classes: badge label labels chip pill tag tags status, looks: boxed, in-group: true }
