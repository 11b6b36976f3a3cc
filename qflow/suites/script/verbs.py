"""The verbs of steps, by class. The static rules and the forms in english.yaml both use them."""

from qflow.text.words import vocabulary

VERB_CLASSES = {
    "NAVIGATING": vocabulary("navigate go visit return reload browse proceed"),
    "POINTING": vocabulary("click tap press double-click right-click browser_click hit push"),
    "TYPING": vocabulary("fill enter type paste browser_type re-enter"),
    "CHECKING": vocabulary(
        "verify check double-check ensure validate assert expect confirm observe inspect compare review examine"
    ),
    "READING": vocabulary(
        "note record locate find identify read monitor measure count capture extract view calculate look"
    ),
    "SIGNING": vocabulary("login logout log sign signin"),
    "CREATING": vocabulary(
        "create add upload import clone duplicate invite register install place generate provision seed"
    ),
    "DELETING": vocabulary("delete remove uninstall"),
    "COMMITTING": vocabulary(
        "save submit publish unpublish archive unarchive approve reject accept decline assign unassign lock unlock "
        "block unblock rebuild reindex revoke refund merge rename restore activate deactivate resend swap convert "
        "book reserve reschedule subscribe unsubscribe enroll enrol withdraw donate redeem renew pay transfer"
    ),
    "EDITING": vocabulary(
        "set change edit modify update configure enable disable toggle switch move drag drop replace revert"
    ),
    "HANDLING": vocabulary(
        "open reopen re-open close select choose pick deselect unselect uncheck tick clear apply send execute run "
        "search filter sort expand collapse hover scroll resize refresh download export copy cancel reset complete "
        "trigger start attempt try dismiss increase decrease re-apply re-enable re-check attach build"
    ),
    "NEUTRAL": vocabulary("wait query re-execute repeat make use leave test preview process"),
}
